// Making and revoking invitations, and making the link that resets a password.

import { ask } from "/book/api.js";
import { button, byId, element, ignoreDoubleClicks } from "/book/dom.js";
import { when, words } from "/book/translations.js";
import { redraw } from "./redraw.js";

const refusalOf = ({ message }) => element("p", { className: "bad" }, message);

function toCopy(label, value) {
  const field = element("input", { value, readOnly: true, ariaLabel: words(label), onfocus: () => field.select() });
  return field;
}

function handOutCodes(id, path, success) {
  byId(id).onsubmit = async (event) => {
    event.preventDefault();
    const [form, news] = [event.target, byId(`${id}-news`)];
    const filledIn = Object.fromEntries(new FormData(form));
    form.inert = true;
    try {
      const made = await ask(path, filledIn);
      const link = toCopy("link", made.link);
      news.replaceChildren(element("p", {}, words(success, made)), link, toCopy("code", made.code));
      link.focus();
      form.reset();
    } catch (refusal) {
      news.replaceChildren(refusalOf(refusal));
    }
    form.inert = false;
  };
}

function invitationRow({ number, made_by, note, expires_at, ...uses }) {
  const revoke = () =>
    ask(`/admin/invitations/${number}/revoke`, {}).then(
      () => byId("invite-news").replaceChildren(),
      (refusal) => byId("invite-news").replaceChildren(refusalOf(refusal)),
    );
  return element(
    "p",
    { className: "row" },
    element("span", {}, `${number}. ${[note, made_by].filter(Boolean).join(" · ")}`),
    element("span", {}, words("usesLeft", { ...uses, until: when(expires_at) })),
    button(words("revoke"), revoke, { id: `revoke-${number}` }),
  );
}

export async function followInvitations() {
  const { invitations, warning } = await ask("/admin/invitations");
  byId("invite-warning").textContent = warning;
  redraw("invitations", invitations, () => invitations.map(invitationRow), "noInvitations");
}

export function offerAccounts() {
  ignoreDoubleClicks("#accounts button");
  handOutCodes("invite", "/admin/invitations", "invitationMade");
  handOutCodes("reset", "/admin/password-resets", "resetMade");
}
