// Turns the mouse, fingers and keys into gestures.

/** In CSS pixels: a press that moves less is a tap. */
const TAP_SLOP = 6;

/** By a key's place on the keyboard: what it changes, and which way. */
const KEYS = {
  ArrowUp: ['ahead', 1], KeyW: ['ahead', 1], ArrowDown: ['ahead', -1], KeyS: ['ahead', -1],
  ArrowLeft: ['turn', -1], ArrowRight: ['turn', 1], KeyA: ['side', -1], KeyD: ['side', 1],
  PageUp: ['tilt', 1], PageDown: ['tilt', -1],
  Equal: ['zoom', 1], NumpadAdd: ['zoom', 1], Minus: ['zoom', -1], NumpadSubtract: ['zoom', -1],
};

/**
 * Calls `turn`, `pan`, `zoom` and `tap` on the listener. Distances are in shares of the canvas's shorter side, which is
 * the one that a pose's field of view spans.
 */
export function listenToPointers(canvas, listener) {
  const pointers = new Map();
  let travelled = 0;
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const moved = [event.clientX - last.clientX, event.clientY - last.clientY];
    travelled += Math.hypot(...moved);
    if (travelled < TAP_SLOP) return;
    const shares = moved.map((pixels) => pixels / Math.min(canvas.clientWidth, canvas.clientHeight) / pointers.size);
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    const span = ({ clientX, clientY }) => Math.max(Math.hypot(clientX - other.clientX, clientY - other.clientY), 1);
    if (other) listener.zoom(span(last) / span(event));
    if (other || event.buttons > 1 || event.shiftKey) listener.pan(...shares);
    else listener.turn(...shares);
  });
  canvas.addEventListener('pointerup', (event) => {
    if (pointers.delete(event.pointerId) && travelled < TAP_SLOP && event.button === 0) listener.tap(event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight);
  });
  canvas.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    // A browser reports a pinch on a trackpad as the wheel with Ctrl held, in hundredths of the scale's logarithm.
    const rate = event.deltaMode !== event.DOM_DELTA_PIXEL ? 0.03 : event.ctrlKey ? 0.01 : 0.001;
    listener.zoom(Math.exp(Math.max(-0.5, Math.min(event.deltaY * rate, 0.5))));
  }, { passive: false });
}

/** Returns a function that says what the held keys ask for, or null. A key counts once even if it was let go before that. */
export function listenToKeys(changed) {
  const [held, pressed] = [new Set(), new Set()];
  let hurry = false;
  addEventListener('keydown', (event) => {
    hurry = event.shiftKey;
    if (!KEYS[event.code] || event.ctrlKey || event.metaKey || event.altKey || event.target.matches?.('select, input, textarea, [contenteditable], #caption, #caption *')) return;
    event.preventDefault();
    [held, pressed].forEach((keys) => keys.add(event.code));
    changed();
  });
  addEventListener('keyup', (event) => {
    hurry = event.shiftKey;
    held.delete(event.code);
  });
  addEventListener('blur', () => held.clear());
  return () => {
    const keys = new Set([...held, ...pressed]);
    pressed.clear();
    const wanted = { ahead: 0, turn: 0, side: 0, tilt: 0, zoom: 0, hurry };
    for (const [axis, sign] of [...keys].map((key) => KEYS[key])) wanted[axis] = Math.sign(wanted[axis] + sign);
    return keys.size ? wanted : null;
  };
}
