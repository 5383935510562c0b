// The story's page. A passage is a typed line, the answer to one, or something that came unasked.

import { byId, element } from "./dom.js";
import { markMentions, refreshMentions } from "./mentions.js";
import { runOn, setLine } from "./typesetting.js";
import { playVoice } from "./voice.js";
import { words } from "./translations.js";

export const MOST_PASSAGES = 50;
const NEAR_THE_END = 80;

const story = byId("story");
let isFollowing = true;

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
  refreshMentions();
  isFollowing ||= kind === "typed";
  follow();
}

export const latestAnswer = () => story.querySelector(".answer:last-child p")?.textContent ?? "";

// A link is spelled for terminals, with the server's idea of its own address. This page may have come by another.
const ownPath = (link) => new URL(link, location.href).pathname;

function addLine(passage, { words: text, style, link }, isOld) {
  const last = passage.lastElementChild;
  if (style === "picture") {
    passage.append(
      element("img", { src: ownPath(link), alt: text.replace(link, "").replace(/[\s:：]+$/, ""), onload: follow }),
    );
  } else if (style === "audio") {
    const audio = element("audio", { src: ownPath(link), controls: true, preload: "none", ariaLabel: words("voice") });
    passage.append(audio);
    if (!isOld) playVoice(audio);
  } else if (style === "prose" && last?.classList.contains("prose")) {
    runOn(last, text);
  } else {
    const line = passage.matches(".typed") ? element("p", {}, text) : setLine(text, style);
    if (!passage.matches(".typed") && !line.matches("h2, .art, .listed, .prose, .speech, .channel")) markMentions(line);
    passage.append(line);
  }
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
