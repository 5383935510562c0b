// Every word reaches the page through these, as a text node. The page's policy forbids parsing a string as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (words, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, words);

// Someone who is moving about by keyboard keeps their place when the list is redrawn.
export function refill(list, children) {
  const place = [...list.querySelectorAll("button")].indexOf(document.activeElement);
  list.replaceChildren(...children);
  const buttons = list.querySelectorAll("button");
  if (place >= 0) buttons[Math.min(place, buttons.length - 1)]?.focus();
}

// When a double click begins on one of these, its second click is dropped, whatever has come under the pointer by then.
export function ignoreDoubleClicks(selector) {
  let isGuarded = false;
  const check = (event) => {
    if (event.detail === 1) isGuarded = Boolean(event.target.closest(selector));
    if (event.detail < 2 || !isGuarded) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", check, { capture: true });
}
