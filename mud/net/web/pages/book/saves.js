// The save slots. Each button types the command that a player could.

import { ask } from "./api.js";
import { button, byId, element, refill } from "./dom.js";
import { send } from "./socket.js";
import { when, words } from "./translations.js";

const dialog = byId("saves");
let isWaiting = false;

export function showSaves() {
  byId("saves-answer").textContent = "";
  dialog.showModal();
  list();
}

export function savesAnswered(answer) {
  if (!(isWaiting && dialog.open)) return;
  isWaiting = false;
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
  const remove = button(words("delete"), () => {
    if (remove.textContent === words("sure")) run(`/delete-save ${name}`);
    remove.textContent = words("sure");
  });
  const about = element("div", {}, element("b", {}, name), element("small", {}, `${place} · ${when(saved_at)}`));
  return element("li", {}, about, load, remove);
}

byId("save-as").onsubmit = (event) => {
  event.preventDefault();
  run(`/save ${event.target.elements.slot.value}`.trim());
  event.target.reset();
};
