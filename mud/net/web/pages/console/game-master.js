// The game master's section: a player's state, and a form for each change to it.

import { ask } from "/book/api.js";
import { byId, element } from "/book/dom.js";
import { words } from "/book/translations.js";

// Each form's fields, with the list that suggests their values, and its buttons.
const FORMS = [
  [{ flag: "flags" }, ["set", "clear"]],
  [{ counter: "counters", value: "" }, ["counter"]],
  [{ place: "rooms" }, ["teleport"]],
  [{ what: "items", count: "" }, ["give", "take"]],
  [{ npc: "npcs", words: "" }, ["say", "emote"]],
];
const LISTS = ["players", "flags", "counters", "rooms", "items", "npcs"];

function input(name, list) {
  const label = words(`gm-${name}-field`);
  const made = element("input", { name, placeholder: label, ariaLabel: label, required: name !== "count" });
  made.autocomplete = "off";
  if (list) made.setAttribute("list", `gm-${list}`);
  return made;
}

function form(fields, actions, submit) {
  const inputs = Object.entries(fields).map(([name, list]) => input(name, list));
  const buttons = actions.map((value) => element("button", { value, className: "plate plain" }, words(`gm-${value}`)));
  const made = element("form", {}, ...inputs, ...buttons);
  made.onsubmit = async (event) => {
    event.preventDefault();
    if (made.ariaBusy === "true") return; // A second Enter must not give a second sword.
    made.ariaBusy = "true";
    tell("");
    try {
      await submit(event.submitter.value, made);
    } catch (refusal) {
      tell(refusal.message, "bad");
    }
    made.ariaBusy = "false";
  };
  return made;
}

const tell = (textContent, className = "") => Object.assign(byId("gm-news"), { textContent, className });
const whoField = () => document.querySelector("#game-master [name=who]");

async function showSheet() {
  byId("gm-sheet").ariaBusy = "true";
  try {
    const { title, rows } = await ask("/admin/game-master/sheet", { who: whoField().value });
    const row = ([heading, entries]) =>
      element("p", { className: "row" }, element("span", {}, heading), element("span", {}, entries.join(", ") || "–"));
    byId("gm-sheet").replaceChildren(element("h3", {}, title), ...rows.map(row));
  } catch (refusal) {
    byId("gm-sheet").replaceChildren();
    throw refusal;
  } finally {
    byId("gm-sheet").ariaBusy = "false";
  }
}

async function act(action, sent) {
  const isSpeech = "npc" in sent.elements;
  if (!isSpeech && !whoField().reportValidity()) return;
  const fields = { who: whoField().value, ...Object.fromEntries(new FormData(sent)) };
  const { answer } = await ask(`/admin/game-master/${action}`, fields);
  if (isSpeech) sent.elements.words.value = "";
  else await showSheet().catch(() => {}); // The change was made, and must not look refused.
  tell(answer);
}

// Asked for when the section gets the focus, since players come and the world is edited.
async function suggest(event) {
  if (byId("game-master").contains(event.relatedTarget)) return;
  const kinds = await ask("/admin/game-master/names").catch(() => ({}));
  for (const [kind, entries] of Object.entries(kinds)) {
    byId(`gm-${kind}`).replaceChildren(...entries.map(([value, label]) => element("option", { value, label })));
  }
}

export function offerGameMaster() {
  byId("game-master").append(
    element("div", {}, form({ who: "players" }, ["show"], showSheet), element("div", { id: "gm-sheet" })),
    element(
      "div",
      {},
      ...FORMS.map(([fields, actions]) => form(fields, actions, act)),
      element("p", { id: "gm-news", role: "status" }),
    ),
    ...LISTS.map((kind) => element("datalist", { id: `gm-${kind}` })),
  );
  byId("game-master").addEventListener("focusin", suggest);
}
