// The builder's diffs, to accept or reject.

import { ask } from "/book/asking.js";
import { button, element } from "/book/elements.js";
import { words } from "/book/words.js";
import { redraw } from "./redrawing.js";

export function showProposals(proposals) {
  redraw("proposals", proposals, () => proposals.map(proposal), "noProposals");
}

function proposal({ id, name, request, diff }) {
  const answer = element("p", { className: "bad", role: "alert" });
  const decide = (verdict) => async () => {
    choices.inert = true;
    await ask(`/admin/proposals/${id}/${verdict}`, {}).catch((refusal) => {
      answer.textContent = refusal.message;
      choices.inert = false;
    });
  };
  const choices = element(
    "p",
    { className: "choices" },
    button(words("accept"), decide("accept"), { className: "plate" }),
    button(words("reject"), decide("reject"), { className: "plate plain" }),
  );
  const lines = diff.split("\n").map((line) => {
    const className = /^(\+\+\+|---|@@) /.test(line) ? "where" : ({ "+": "added", "-": "removed" }[line[0]] ?? "");
    return element("span", { className }, line);
  });
  const heading = element("h3", {}, `${name}: `, element("i", {}, request));
  return element("article", {}, heading, element("pre", { className: "diff", tabIndex: 0 }, ...lines), choices, answer);
}
