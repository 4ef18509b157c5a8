// The card that shows a node's `caption` and `link` properties. Their text is never read as HTML.

const SAFE_PROTOCOLS = ['http:', 'https:', 'mailto:', 'tel:'];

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

/** Shows what `diorama.at` or `diorama.filter` has found, or hides the card for nothing. */
export function showCaption(found) {
  const card = document.querySelector('#caption');
  card.hidden = !found;
  const link = textOf(found?.properties.link);
  const address = addressOf(link);
  const anchor = card.querySelector('a');
  card.querySelector('p').textContent = textOf(found?.properties.caption);
  anchor.textContent = link;
  if (address) anchor.href = address;
  else anchor.removeAttribute('href');
}
