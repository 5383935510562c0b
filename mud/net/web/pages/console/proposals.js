// The builder's diffs, to accept or reject.

import { ask } from "/book/api.js";
import { button, element } from "/book/dom.js";
import { words } from "/book/translations.js";
import { redraw } from "./redraw.js";

const STALE_AFTER = 5000;

let seen = { builds: "", at: 0 };

// Diffs are large, so they are fetched at once only when a build has begun or ended, or was decided here.
export async function followProposals(runs) {
  const builds = JSON.stringify(runs.filter(({ agent }) => agent === "builder"));
  if (builds === seen.builds && Date.now() - seen.at < STALE_AFTER) return;
  seen = { builds, at: Date.now() };
  const proposals = await ask("/admin/proposals");
  redraw("proposals", proposals, () => proposals.map(proposal), "noProposals");
}

function proposal({ number, name, request, summary, caveats, diff }) {
  const answer = element("p", { className: "bad", role: "alert" });
  const decide = (verdict) => async () => {
    choices.inert = true;
    await ask(`/admin/proposals/${number}/${verdict}`, {}).catch((refusal) => {
      answer.textContent = refusal.message;
      choices.inert = false;
    });
    seen.at = 0;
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
  const heading = element("h3", {}, `${number}. ${name}: `, element("i", {}, request));
  const about = [element("p", {}, summary), ...caveats.map((caveat) => element("p", { className: "bad" }, caveat))];
  const changes = element("pre", { className: "diff", tabIndex: 0 }, ...lines);
  return element("article", {}, heading, ...about, changes, choices, answer);
}
