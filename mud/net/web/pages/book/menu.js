// What can be done with a thing that was clicked.

import { ask } from "./api.js";
import { button, byId, element } from "./dom.js";
import { send } from "./socket.js";
import { words } from "./translations.js";

const MARGIN = 8;

const menu = byId("menu");

export async function openMenu(anchor, name) {
  const beside = anchor.getBoundingClientRect();
  const actions = await ask(`/api/actions?${new URLSearchParams({ name })}`).catch(() => []);
  if (!actions.length) return;
  const act = (command) => {
    menu.hidePopover();
    send(command);
    menu.dispatchEvent(new Event("acted"));
  };
  if (actions.length === 1) return act(actions[0].command);
  const choices = actions.map(({ verb, command }) => button(words(verb), () => act(command)));
  choices[0].autofocus = true;
  menu.replaceChildren(element("p", {}, name), ...choices);
  menu.showPopover();
  const fitsBelow = beside.bottom + menu.offsetHeight + MARGIN < innerHeight;
  menu.style.top = `${Math.max(MARGIN, fitsBelow ? beside.bottom : beside.top - menu.offsetHeight)}px`;
  menu.style.left = `${Math.max(MARGIN, Math.min(beside.left, innerWidth - menu.offsetWidth - MARGIN))}px`;
}

menu.onkeydown = (event) => {
  const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling }[event.key];
  next?.focus();
};
