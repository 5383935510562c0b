// The whole story, fetched a page at a time from its end.

import { ask } from "./api.js";
import { byId, element } from "./dom.js";
import { isMedia, setMedia } from "./media.js";
import { curled, setLine } from "./typesetting.js";
import { when, words } from "./translations.js";

let before = null;
let openings = 0;

export async function showHistory() {
  before = null;
  openings += 1;
  byId("entries").replaceChildren();
  byId("history").showModal();
  await turnBack();
}

async function turnBack() {
  const [pages, earlier, opening] = [byId("history-pages"), byId("earlier"), openings];
  earlier.disabled = true;
  try {
    const page = await ask(before ? `/api/history?before=${before}` : "/api/history");
    if (opening !== openings) return; // It was closed and opened again meanwhile.
    const fromTheEnd = pages.scrollHeight - pages.scrollTop;
    byId("entries").prepend(...page.entries.filter(({ typed, told }) => typed || told).map(show));
    before = page.before;
    earlier.hidden = !before;
    pages.scrollTop = pages.scrollHeight - fromTheEnd;
  } catch (refusal) {
    byId("entries").prepend(element("p", { className: "notice" }, refusal.message));
  }
  earlier.disabled = false;
  pages.focus();
}

// The log has words alone. What it leaves out comes with `lines`, which have styles and links.
function show({ at, typed, told, lines, is_taken_back }) {
  const note = element("small", {}, is_taken_back ? `${words("takenBack")} · ${when(at)}` : when(at));
  const set = (line) => (isMedia(line) ? setMedia(line) : setLine(line.words, line.style));
  return element(
    "div",
    { className: is_taken_back ? "entry taken-back" : "entry" },
    typed && element("div", { className: "passage typed" }, note, element("p", {}, typed)),
    told && element("div", { className: "passage" }, ...(lines?.map(set) ?? [element("p", {}, curled(told))])),
  );
}

// A picture takes up room only once it has loaded, and must not push what is being read out of view.
function keepPlace({ target }) {
  const pages = byId("history-pages");
  if (target.getBoundingClientRect().top < pages.getBoundingClientRect().bottom) pages.scrollTop += target.height;
}

byId("entries").addEventListener("load", keepPlace, { capture: true });
byId("earlier").onclick = turnBack;
