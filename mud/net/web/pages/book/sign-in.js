// The title page's form. It offers only the ways in that the game allows, and takes a code from a link.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { words } from "./translations.js";

const form = byId("sign-in");
const { name, password, code } = form.elements;
const way = (value) => form.querySelector(`button[value=${value}]`);
const linkIn = (hash) => hash.match(/^#(invite|reset)=(.*)/)?.slice(1) ?? [];

let [linkKind, linkCode] = linkIn(location.hash);
let rules = {};

function forgetLink() {
  if (linkKind) history.replaceState(null, "", location.pathname + location.search);
  linkKind = linkCode = undefined;
}

// Whether the address holds a code that is of use to whoever is signed in. An old invitation is just a bookmark.
export function followsLink(visitor) {
  if (linkKind === "invite" && visitor && !visitor.is_guest) forgetLink();
  return Boolean(linkKind);
}

function show(isResetting) {
  const { registration = "open", guests = true } = rules;
  const isInvited = !isResetting && linkKind === "invite" && registration !== "closed";
  const hasCode = isResetting ? linkKind === "reset" : isInvited;
  const hint = isResetting ? (hasCode ? "choosePassword" : "askForCode") : isInvited ? "invited" : registration;
  byId("sign-in-hint").hidden = hint === "open";
  byId("sign-in-hint").textContent = hint === "open" ? "" : words(hint === "closed" ? "noNewPlayers" : hint);

  name.disabled = name.parentElement.hidden = isResetting;
  password.previousElementSibling.textContent = words(isResetting ? "newPassword" : "password");
  password.autocomplete = isResetting || isInvited ? "new-password" : "current-password";
  code.parentElement.hidden = !isResetting && registration !== "invite";
  code.previousElementSibling.textContent = words(isResetting ? "resetCode" : "invitationCode");
  code.value = hasCode ? linkCode : "";
  code.required = isResetting;

  const offered = { connect: true, create: registration !== "closed", guest: guests };
  for (const [value, isOffered] of Object.entries(offered)) way(value).hidden = isResetting || !isOffered;
  way("reset").hidden = !isResetting;
  // Enter presses a form's first button, even a hidden one.
  const first = isResetting ? "reset" : isInvited ? "create" : "connect";
  byId("refusal").after(way(first), ...["connect", "create"].filter((value) => value !== first).map(way));
  for (const value of ["connect", "create"]) way(value).classList.toggle("plain", value !== first);

  byId("forgot").textContent = words(isResetting ? "back" : "forgot");
  byId("forgot").onclick = () => {
    if (isResetting && linkKind === "reset") return forgetLink(), location.reload();
    byId("refusal").textContent = "";
    show(!isResetting);
  };
  (isResetting ? password : name).focus();
}

export function offerSignIn(here) {
  rules = here;
  show(linkKind === "reset");
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const filledIn = Object.fromEntries(new FormData(form));
  form.inert = true;
  try {
    await ask("/api/sign-in", { way: event.submitter.value, ...filledIn });
    forgetLink();
    location.reload(); // Nothing of whoever was here before stays on the page.
  } catch (refusal) {
    form.inert = false;
    const isOpen = rules.registration === "open";
    const key = { 404: isOpen ? "noSuchName" : "noSuchAccount", 409: "nameTaken" }[refusal.status];
    byId("refusal").textContent = key ? words(key) : refusal.message;
    event.submitter.focus();
  }
};

// A link pasted into an open page changes only the fragment, which loads nothing.
addEventListener("hashchange", () => linkIn(location.hash).length && location.reload());
