// The game's words are written for a terminal. This sets them for a page.

import { element } from "./dom.js";

const LONG_ENOUGH_FOR_AN_INITIAL = 90;
const TWO_COLUMNS = /^ +(\S.*?)(?: {2,}|(?<=\]) (?!\[))(\S.*)$/;
const TALK = ["prose", "speech", "channel"];

export const curled = (text) =>
  text
    .replace(/(?<=^|[\s([—])"(?=\S)/g, "“")
    .replace(/(?<=^|[\s([—“])'(?=\S)/g, "‘")
    .replaceAll('"', "”")
    .replaceAll("'", "’");

export function setLine(text, style) {
  if (style === "art") return element("p", { className: style }, text);
  if (style === "diff") return setDiff(text);
  if (style === "room") return element("h2", { className: style }, curled(text));
  // Spaces line a list up only in a fixed-width face, so its two columns become a term and its meaning.
  const [, term, meaning] = (!TALK.includes(style) && text.match(TWO_COLUMNS)) || [];
  if (term) return element("p", { className: "listed" }, element("b", {}, term), element("span", {}, curled(meaning)));
  const line = element("p", { className: style }, curled(text));
  line.classList.toggle("long", text.length > LONG_ENOUGH_FOR_AN_INITIAL);
  return line;
}

export function setDiff(diff) {
  const lines = diff.split("\n").map((line) => {
    const className = /^(\+\+\+|---|@@) /.test(line) ? "where" : ({ "+": "added", "-": "removed" }[line[0]] ?? "");
    return element("span", { className }, line);
  });
  return element("pre", { className: "diff", tabIndex: 0 }, ...lines);
}

// The narrator's sentences come one by one, and make one paragraph. Chinese has no space between them.
export function runOn(paragraph, sentence) {
  const space = /[\u3000-\u303f\uff00-\uffef]”?$/.test(paragraph.textContent) ? "" : " ";
  paragraph.append(element("span", {}, space + curled(sentence)));
}
