// The whole story, fetched a page at a time from its end.

import { ask } from "./asking.js";
import { byId, element } from "./elements.js";
import { curled } from "./typesetting.js";
import { when, words } from "./words.js";

const MOST_OVERHEARD = 2000;

// The server keeps no copy of what other players say, so this page does, for as long as it is open.
const overheard = [];
let unplaced = [];
let before = null;

export function overhear({ kind, at, lines }) {
  if (kind !== "unasked") return;
  for (const { words: told, style } of lines) if (["speech", "channel"].includes(style)) overheard.push({ at, told });
  overheard.splice(0, overheard.length - MOST_OVERHEARD);
}

export async function showHistory() {
  before = null;
  unplaced = [...overheard];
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
