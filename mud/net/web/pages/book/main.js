// The title page or the book, and which part of the book each of the server's frames goes to.

import { ask, whoIsHere } from "./api.js";
import { button, byId, ignoreDoubleClicks } from "./dom.js";
import { showHistory } from "./history.js";
import { ELSEWHERE, SIGNED_OUT, connect, send } from "./socket.js";
import { drawMap } from "./map.js";
import { learnNames } from "./mentions.js";
import { showAtHand, showPack, showQuests, showVitals, turnPage } from "./panels.js";
import { savesAnswered, showSaves } from "./saves.js";
import { followsLink, offerSignIn } from "./sign-in.js";
import { addToStory, latestAnswer, retell } from "./story.js";
import { recall, showPrompt } from "./input.js";
import { speak, words } from "./translations.js";

const wantsConsole = new URLSearchParams(location.search).has("console");

const panels = { room: { exits: [] }, directions: {}, things: [], inventory: [], quests: [] };

function showPanels(changed) {
  Object.assign(panels, changed);
  const has = (...names) => [...names, "language"].some((name) => name in changed);
  if (changed.language) speak(changed.language);
  if (has("vitals") && panels.vitals) showVitals(panels.vitals);
  if (has("map") && panels.map) drawMap(panels.map);
  if (has("inventory")) showPack(panels.inventory);
  if (has("quests")) showQuests(panels.quests);
  const exits = panels.room.exits.map(({ direction, is_closed }) => {
    const name = panels.directions[direction] ?? direction;
    return { name, command: words("go", { name }), is_closed };
  });
  if (has("room", "directions", "things")) {
    showAtHand(exits, panels.things);
    learnNames(exits, panels.things);
  }
}

const FRAMES = {
  story({ passages }) {
    byId("link-notice").replaceChildren();
    if (!passages.length) return; // A new session goes on from whatever the page still shows.
    retell(passages);
    recall(passages.filter(({ kind }) => kind === "typed").map(({ lines }) => lines[0].words));
  },
  passage: (passage) => addToStory(passage),
  prompt(prompt) {
    showPrompt(prompt);
    if (!prompt.is_busy) savesAnswered(latestAnswer());
  },
  panels: (frame) => showPanels(frame.panels),
};

function play() {
  connect({
    onFrame: (frame) => FRAMES[frame.type](frame),
    onLost: () => byId("link-notice").replaceChildren(words("reconnecting")),
    onEnded(code) {
      if (code === SIGNED_OUT) return begin(words("expired"));
      const reopen = button(words("reopen"), play);
      byId("link-notice").replaceChildren(words(code === ELSEWHERE ? "elsewhere" : "ended"), " ", reopen);
      reopen.focus();
    },
  });
  byId("line").focus();
}

async function begin(notice = "") {
  const here = await whoIsHere().catch((refusal) => {
    notice = refusal.message;
    return { title: document.title };
  });
  const { title } = here;
  const visitor = followsLink(here.visitor) ? null : here.visitor;
  if (visitor && wantsConsole) return location.replace(`/admin${location.hash}`);
  document.title = title;
  for (const heading of document.querySelectorAll(".world-title")) heading.textContent = title;
  byId("title-page").hidden = Boolean(visitor);
  byId("book").hidden = !visitor;
  byId("to-console").hidden = !visitor?.is_admin;
  byId("refusal").textContent = notice;
  if (visitor) return play();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  offerSignIn(here);
}

byId("leave").onclick = () =>
  ask("/api/sign-out", {}).then(
    () => location.reload(),
    (refusal) => byId("link-notice").replaceChildren(refusal.message),
  );
byId("turn-page").onclick = () => turnPage();
byId("open-saves").onclick = showSaves;
byId("open-history").onclick = showHistory;
byId("stop").onclick = () => {
  send("/stop");
  byId("line").focus();
};

ignoreDoubleClicks("dialog button, #menu, #open-saves, #open-history");
speak(navigator.language);
begin();
