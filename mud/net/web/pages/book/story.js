// The story's page. A passage is a typed line, the answer to one, or something that came unasked.

import { byId, element } from "./dom.js";
import { isMedia, setMedia } from "./media.js";
import { markMentions, refreshMentions } from "./mentions.js";
import { runOn, setLine } from "./typesetting.js";
import { playVoice } from "./voice.js";

const MOST_PASSAGES = 50;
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

function addLine(passage, shown, isOld) {
  const { words: text, style } = shown;
  const last = passage.lastElementChild;
  if (isMedia(shown)) {
    const media = passage.appendChild(setMedia(shown));
    media.onload = follow;
    if (style === "audio" && !isOld) playVoice(media);
  } else if (style === "prose" && last?.classList.contains("prose")) {
    runOn(last, text);
  } else {
    const line = passage.matches(".typed") ? element("p", {}, text) : setLine(text, style);
    if (!passage.matches(".typed") && !line.matches("h2, .art, .diff, .listed, .prose, .speech, .channel")) markMentions(line);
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
