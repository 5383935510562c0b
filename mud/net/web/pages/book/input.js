// The line that the player types, with its history and completion.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { send } from "./socket.js";

const MOST_RECALLED = 100;
const BEFORE_STOP_SHOWS = 500;

const input = byId("line");
let typed = [];
let stepsBack = 0;
let draft = "";
let completions = []; // The lines that Tab goes round.
let stopTimer = 0;

export function recall(lines) {
  if (!typed.length) typed = lines;
}

export function showPrompt({ question, is_hidden, is_busy }) {
  byId("question").textContent = question;
  if (input.type === "password" && !is_hidden) input.value = ""; // Half a password must not come into view.
  input.type = is_hidden ? "password" : "text";
  clearTimeout(stopTimer);
  if (is_busy) stopTimer = setTimeout(() => (byId("stop").hidden = false), BEFORE_STOP_SHOWS);
  else byId("stop").hidden = true;
}

function enter(line) {
  if (!send(line)) return false;
  if (input.type !== "password" && line.trim() && line !== typed.at(-1)) typed = [...typed, line].slice(-MOST_RECALLED);
  stepsBack = 0;
  return true;
}

function stepBack(steps) {
  if (stepsBack === 0) draft = input.value;
  stepsBack = Math.max(0, Math.min(typed.length, stepsBack + steps));
  input.value = stepsBack ? typed.at(-stepsBack) : draft;
}

async function complete() {
  const line = input.value;
  if (!completions.includes(line)) {
    const found = await ask("/api/completions", { typed: line }).catch(() => []);
    if (input.value !== line) return;
    completions = found.map((word) => line.slice(0, line.lastIndexOf(" ") + 1) + word);
  }
  input.value = completions[(completions.indexOf(line) + 1) % completions.length] ?? line;
}

byId("typing").onsubmit = (event) => {
  event.preventDefault();
  if (enter(input.value)) input.value = "";
};

input.onkeydown = (event) => {
  if (event.isComposing || input.type === "password") return;
  // On an empty line, Tab moves on as it does everywhere.
  if (event.key === "Tab" && !event.shiftKey && input.value.trim()) {
    complete();
    event.preventDefault();
    return;
  }
  completions = [];
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    stepBack(event.key === "ArrowUp" ? 1 : -1);
    event.preventDefault();
  } else if (event.key === "PageUp" || event.key === "PageDown") {
    byId("story").scrollBy(0, byId("story").clientHeight * (event.key === "PageUp" ? -0.85 : 0.85));
  } else if (event.key === "Escape" && !byId("stop").hidden) {
    byId("stop").click();
  }
};

// A field of one line would run pasted lines together.
input.onpaste = (event) => {
  const pasted = event.clipboardData.getData("text");
  if (!/[\r\n]/.test(pasted) || input.type === "password") return;
  event.preventDefault();
  const whole = input.value.slice(0, input.selectionStart) + pasted + input.value.slice(input.selectionEnd);
  const lines = whole.split(/\r\n|\r|\n/);
  const unfinished = lines.pop();
  if (lines.every(enter)) input.value = unfinished;
};

// Typing goes to the line from anywhere in the book.
byId("book").onkeydown = (event) => {
  if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) input.focus();
};
