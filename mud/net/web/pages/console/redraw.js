import { byId, element } from "/book/dom.js";
import { words } from "/book/translations.js";

const drawn = new Map();

// Only when its data has changed, so that a selection or the focus survives each look.
export function redraw(id, data, children, ifNone) {
  if (drawn.get(id) === JSON.stringify(data)) return;
  drawn.set(id, JSON.stringify(data));
  const made = children().filter(Boolean);
  const focused = byId(id).contains(document.activeElement) && document.activeElement.id;
  byId(id).replaceChildren(...(made.length ? made : [element("p", { className: "none" }, words(ifNone))]));
  if (focused) byId(focused)?.focus({ preventScroll: true });
}
