// The whole story, fetched a page at a time from its end.

import { ask } from "./api.js";
import { byId, element } from "./dom.js";
import { curled } from "./typesetting.js";
import { when, words } from "./translations.js";

const MOST_UNLOGGED = 2000;
const UNLOGGED_LINE = /^[/／](?!ooc|retry)/i;

// The server's log has no slash commands, and nothing that came unasked, such as other players' words.
// This page keeps those, by their passage's id, for as long as it is open.
const unlogged = new Map();
let isLogged = false;
let unplaced = [];
let before = null;

export function witness({ id, kind, at, lines }) {
  const text = lines.map((line) => line.words).join("\n");
  if (kind === "typed") isLogged = !UNLOGGED_LINE.test(text);
  if (isLogged && kind !== "unasked") return;
  const earlier = unlogged.get(id)?.told;
  unlogged.set(id, kind === "typed" ? { at, typed: text } : { at, told: earlier ? `${earlier}\n${text}` : text });
  if (unlogged.size > MOST_UNLOGGED) unlogged.delete(unlogged.keys().next().value);
}

export function witnessAgain(passages, isFromTheStart) {
  isLogged = !isFromTheStart;
  for (const passage of passages) {
    unlogged.delete(passage.id);
    witness(passage);
  }
}

export async function showHistory() {
  before = null;
  unplaced = [...unlogged.values()];
  byId("entries").replaceChildren();
  byId("history").showModal();
  await turnBack();
}

async function turnBack() {
  const [pages, earlier] = [byId("history-pages"), byId("earlier")];
  earlier.disabled = true;
  try {
    const page = await ask(before ? `/api/history?before=${before}` : "/api/history");
    const since = page.before ? page.entries[0].at : 0;
    const entries = [...page.entries, ...unplaced.filter(({ at }) => at >= since)].sort((a, b) => a.at - b.at);
    unplaced = unplaced.filter(({ at }) => at < since);
    const fromTheEnd = pages.scrollHeight - pages.scrollTop;
    byId("entries").prepend(...entries.map(show));
    before = page.before;
    earlier.hidden = !before;
    pages.scrollTop = pages.scrollHeight - fromTheEnd;
  } catch (refusal) {
    byId("entries").prepend(element("p", { className: "notice" }, refusal.message));
  }
  earlier.disabled = false;
  pages.focus();
}

function show({ at, typed, told, is_taken_back }) {
  const note = element("small", {}, is_taken_back ? `${words("takenBack")} · ${when(at)}` : when(at));
  return element(
    "div",
    { className: is_taken_back ? "entry taken-back" : "entry" },
    typed && element("div", { className: "passage typed" }, note, element("p", {}, typed)),
    told && element("div", { className: "passage" }, element("p", {}, curled(told))),
  );
}

byId("earlier").onclick = turnBack;
