// The card that shows a node's `caption` and `link` properties. Their text is never read as HTML.

const SAFE_PROTOCOLS = ['http:', 'https:', 'mailto:', 'tel:'];
/** In pixels: the room that a card at the top leaves above its subject. */
const CLEARANCE = 60;

/** What the card is about: an `object`, and a `point` in its space. */
let subject = null;

function textOf(value) {
  return ['string', 'number'].includes(typeof value) ? String(value).trim() : '';
}

export function hasCaption({ properties }) {
  return Boolean(textOf(properties.caption) || textOf(properties.link));
}

export function captionLine({ properties }) {
  return (textOf(properties.caption) || textOf(properties.link)).split('\n')[0].slice(0, 80);
}

/** Null for what is no address, and for one that would run a script. */
function addressOf(link) {
  const probe = Object.assign(document.createElement('a'), { href: link.replace(/^www\./i, 'https://$&') });
  return link && SAFE_PROTOCOLS.includes(probe.protocol) ? probe.href : null;
}

/** Shows what was found, as `diorama.filter` describes it, or hides the card for nothing. */
export function showCaption(found, camera) {
  const card = document.querySelector('#caption');
  subject = found && { object: found.object, point: found.object.worldToLocal(found.position.clone()) };
  card.hidden = !found;
  const link = textOf(found?.properties.link);
  const address = addressOf(link);
  const anchor = card.querySelector('a');
  card.querySelector('p').textContent = textOf(found?.properties.caption);
  anchor.textContent = link;
  if (address) anchor.href = address;
  else anchor.removeAttribute('href');
  placeCaption(camera);
}

/** Puts the card above its subject, or below where it would hide that, with a leader line to it while it is in view. */
export function placeCaption(camera) {
  if (!subject) return;
  const card = document.querySelector('#caption');
  const view = document.querySelector('canvas').getBoundingClientRect();
  const projected = subject.object.localToWorld(subject.point.clone()).project(camera);
  const isInView = projected.toArray().every((coordinate) => Math.abs(coordinate) <= 1);
  const x = view.left + (view.width * (1 + projected.x)) / 2;
  const y = view.top + (view.height * (1 - projected.y)) / 2;
  card.dataset.leader = !isInView ? 'none' : y > card.offsetHeight + CLEARANCE ? 'down' : 'up';
  card.style.setProperty('--x', `${x}px`);
  card.style.setProperty('--y', `${y}px`);
  card.style.setProperty('--width', `${card.offsetWidth}px`);
  card.style.setProperty('--height', `${card.offsetHeight}px`);
}
