// The save slots. Each button types the command that a player could.

import { ask } from "./api.js";
import { button, byId, element, refill } from "./dom.js";
import { send } from "./socket.js";
import { when, words } from "./translations.js";

const dialog = byId("saves");
let isWaiting = false;

export function showSaves() {
  byId("saves-answer").textContent = "";
  byId("save-as").reset();
  byId("slots").replaceChildren(); // The old list may be out of date, and would shift under the pointer.
  dialog.showModal();
  list();
}

export function savesAnswered(answer) {
  if (!isWaiting) return;
  isWaiting = false;
  if (!dialog.open) return;
  byId("saves-answer").textContent = answer;
  list();
}

function run(command) {
  isWaiting = send(command);
  if (!isWaiting) byId("saves-answer").textContent = words("unreachable");
}

async function list() {
  try {
    const slots = (await ask("/api/saves")).map(row);
    refill(byId("slots"), slots.length ? slots : [element("li", { className: "none" }, words("noSaves"))]);
  } catch (refusal) {
    byId("saves-answer").textContent = refusal.message;
  }
}

function row({ name, place, saved_at }) {
  const load = button(words("load"), () => {
    run(`/load ${name}`);
    if (isWaiting) dialog.close();
  });
  // The question is not asked where Delete was, so a second click there keeps the save.
  const really = button(words("sure"), () => run(`/delete-save ${name}`), { hidden: true });
  const remove = button(words("delete"), () => {
    load.hidden = really.hidden;
    really.hidden = !really.hidden;
    remove.textContent = words(really.hidden ? "delete" : "keep");
  });
  const about = element("div", {}, element("b", {}, name), element("small", {}, `${place} · ${when(saved_at)}`));
  return element("li", {}, about, load, really, remove);
}

// The name stays in the field. If it were cleared, a second click or Enter would overwrite the quicksave.
byId("save-as").onsubmit = (event) => {
  event.preventDefault();
  const field = event.target.elements.slot;
  run(`/save ${field.value}`.trim());
  field.select();
};
