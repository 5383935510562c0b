// Exits and things can be clicked where the story names them, for as long as they are at hand.

import { byId, element } from "./dom.js";
import { send } from "./socket.js";
import { openMenu } from "./menu.js";
import { curled } from "./typesetting.js";

let exits = new Map();
let things = new Map();

const byName = (named) => new Map(named.map((each) => [curled(each.name).toLowerCase(), each]));
const namedIn = (line) => (line.matches(".exits") ? exits : things);
const meantBy = (mention) => namedIn(mention.closest("p")).get(mention.textContent.toLowerCase());

export function learnNames(exitsHere, thingsHere) {
  [exits, things] = [byName(exitsHere), byName(thingsHere)];
  refreshMentions();
}

export function markMentions(line) {
  const names = [...namedIn(line).keys()].sort((a, b) => b.length - a.length);
  if (!names.length) return;
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pieces = line.textContent.split(new RegExp(`(?<!\\p{sc=Latin})(${escaped.join("|")})(?!\\p{sc=Latin})`, "iu"));
  line.replaceChildren(...pieces.map((piece, at) => (at % 2 ? element("span", { className: "named" }, piece) : piece)));
}

// Only a class changes, so that a screen reader does not read the line out again.
export function refreshMentions() {
  let isThisRoom = true;
  for (const found of [...byId("story").querySelectorAll("h2.room, .named")].reverse()) {
    if (found.matches("h2")) isThisRoom = false;
    else found.classList.toggle("mention", isThisRoom && Boolean(meantBy(found)));
  }
}

byId("story").onclick = ({ target }) => {
  const meant = target.matches(".mention") && meantBy(target);
  if (meant?.command) send(meant.command);
  else if (meant) openMenu(target, meant.name);
};
