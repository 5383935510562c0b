// The story's page. A passage is a typed line, the answer to one, or something that came unasked.

import { byId, element } from "./elements.js";
import { send } from "./link.js";
import { openMenu } from "./menu.js";
import { playVoice } from "./voice.js";
import { words } from "./words.js";

const MOST_PASSAGES = 50;
const NEAR_THE_END = 80;

const story = byId("story");
let isFollowing = true;
let here = { exits: [], things: [] };

export function retell(passages) {
  story.replaceChildren();
  for (const passage of passages) addToStory(passage, { isOld: true });
}

export function addToStory({ id, kind, lines }, { isOld = false } = {}) {
  let passage = story.lastElementChild;
  if (passage?.dataset.id !== id) {
    passage = story.appendChild(element("div", { className: `passage ${kind}` }));
    passage.dataset.id = id;
  }
  for (const line of lines) addLine(passage, line, isOld);
  while (story.childElementCount > MOST_PASSAGES) story.firstElementChild.remove();
  isFollowing ||= kind === "typed";
  follow();
}

export const latestAnswer = () => story.querySelector(".answer:last-child p")?.textContent ?? "";

// A link is spelled for terminals, with the server's idea of its own address. This page may have come by another.
const ownPath = (link) => new URL(link, location.href).pathname;

function addLine(passage, { words: text, style, link }, isOld) {
  const last = passage.lastElementChild;
  if (style === "picture") {
    passage.append(element("img", { src: ownPath(link), alt: words("picture"), onload: follow }));
  } else if (style === "audio") {
    const audio = element("audio", { src: ownPath(link), controls: true, preload: "none", ariaLabel: words("voice") });
    passage.append(audio);
    if (!isOld) playVoice(audio);
  } else if (style === "prose" && last?.classList.contains("prose")) {
    // The narrator's sentences come one by one, and make one paragraph. Chinese has no space between them.
    last.append(element("span", {}, /[\u3000-\u303f\uff00-\uffef]”?$/.test(last.textContent) ? text : ` ${text}`));
  } else {
    const isColumns = /^ |\S {2,}\S/m.test(text) && !["prose", "speech", "channel"].includes(style);
    const line = element(style === "room" ? "h2" : "p", { className: style }, element("span", {}, text));
    line.classList.toggle("columns", isColumns && passage.matches(".answer"));
    line.classList.toggle("long", text.length > 90);
    passage.append(line);
    if (!passage.matches(".typed") && style !== "room") markIn(line);
  }
}

// What is in reach can be clicked where the latest description of the room names it.
export function markMentions(now) {
  here = now;
  for (const mention of story.querySelectorAll(".mention")) mention.classList.remove("mention");
  let line = [...story.querySelectorAll("h2.room")].at(-1);
  while ((line = line?.nextElementSibling)) if (line.matches("p")) markIn(line);
}

function markIn(line) {
  if (line.matches(".art, .columns, .prose, .speech, .channel")) return;
  const named = line.matches(".exits") ? here.exits : here.things;
  const byName = new Map(named.map((thing) => [thing.name.toLowerCase(), thing]));
  if (!byName.size) return;
  const names = [...byName.keys()].sort((a, b) => b.length - a.length);
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pieces = line.textContent.split(new RegExp(`(?<!\\p{sc=Latin})(${escaped.join("|")})(?!\\p{sc=Latin})`, "iu"));
  const marked = pieces.map((piece, place) => {
    const thing = place % 2 && byName.get(piece.toLowerCase());
    if (!thing) return piece;
    const onclick = ({ target }) => {
      if (!target.matches(".mention")) return;
      if (thing.command) send(thing.command);
      else openMenu(target, thing.name);
    };
    return element("span", { className: "mention", onclick }, piece);
  });
  if (pieces.length > 1) line.firstElementChild.replaceChildren(...marked);
}

function follow() {
  if (isFollowing) story.scrollTop = story.scrollHeight;
}

let lastTop = 0;
story.onscroll = () => {
  if (story.scrollHeight - story.scrollTop - story.clientHeight < NEAR_THE_END) isFollowing = true;
  else if (story.scrollTop < lastTop) isFollowing = false;
  lastTop = story.scrollTop;
};
new ResizeObserver(follow).observe(story);
document.fonts.addEventListener("loadingdone", follow);
