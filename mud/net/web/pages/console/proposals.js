// The builder's diffs, to accept or reject. A card keeps its place once decided, so no other slides under the pointer.

import { ask } from "/book/api.js";
import { button, byId, element } from "/book/dom.js";
import { words } from "/book/translations.js";
import { setDiff } from "/book/typesetting.js";
import { redraw } from "./redraw.js";

const STALE_AFTER = 5000;
const TAKING_BACK = { accepted: "revert", rejected: "reopen" };
const RESULTS = { accept: "accepted", reject: "rejected", revert: "reverted", reopen: "pending" };

const cards = new Map(); // By number, for each proposal that this page has seen waiting.
let seen = { builds: "", at: 0 };
let decisions = 0;

// Diffs are large, so they are fetched at once only when a build has begun or ended, or was decided here.
export async function followProposals(runs) {
  const builds = JSON.stringify(runs.filter(({ agent }) => agent === "builder"));
  if (builds === seen.builds && Date.now() - seen.at < STALE_AFTER) return;
  seen = { builds, at: Date.now() };
  const decisionsBefore = decisions;
  const [pending, decided] = await Promise.all([ask("/admin/proposals"), ask("/admin/decided")]);
  if (decisions !== decisionsBefore) return; // The lists may be from before it.
  for (const proposal of pending.filter(({ number }) => !cards.has(number))) addCard(proposal);
  for (const { number, status } of [...pending, ...decided]) cards.get(number)?.show(status);
  byId("no-proposals").hidden = pending.length > 0;
  const earlier = decided.filter(({ number }) => !cards.has(number)).reverse();
  byId("decided-earlier").hidden = !earlier.length;
  redraw("decided", earlier, () => earlier.map(decidedRow), "noProposals");
}

export function lookForProposals() {
  seen.at = 0;
}

const heading = ({ number, name, request }) => [`${number}. ${name}: `, element("i", {}, request)];

function addCard(proposal) {
  const controls = controlsFor(proposal);
  cards.set(proposal.number, controls);
  byId("no-proposals").before(
    element(
      "article",
      {},
      element("h3", {}, ...heading(proposal)),
      element("p", {}, proposal.summary),
      ...proposal.caveats.map((caveat) => element("p", { className: "bad" }, caveat)),
      setDiff(proposal.diff),
      element("p", { className: "choices" }, ...controls.verdicts, ...controls.outcome),
      controls.refusal,
    ),
  );
}

function decidedRow(proposal) {
  const { outcome, refusal } = controlsFor(proposal);
  const about = element("span", {}, ...heading(proposal));
  return element("div", {}, element("p", { className: "choices" }, about, ...outcome), refusal);
}

function controlsFor({ number, status }) {
  const verdicts = [
    button(words("accept"), () => decide("accept"), { className: "plate" }),
    button(words("reject"), () => decide("reject"), { className: "plate plain" }),
  ];
  const told = element("span", { role: "status" });
  const undo = button(words("takeBack"), () => decide(TAKING_BACK[status]), { className: "undo" });
  const refusal = element("pre", { className: "bad", role: "alert" });
  let isBusy = false;

  function show(latest) {
    status = latest;
    for (const verdict of verdicts) verdict.disabled = isBusy || status !== "pending";
    undo.hidden = isBusy || !(status in TAKING_BACK);
    const text = isBusy ? words("deciding") : status === "pending" ? "" : words(status);
    if (told.textContent !== text) told.textContent = text;
  }

  async function decide(decision) {
    isBusy = true;
    refusal.textContent = "";
    show(status);
    try {
      await ask(`/admin/proposals/${number}/${decision}`, {});
      status = RESULTS[decision];
    } catch (error) {
      refusal.textContent = error.message;
    }
    isBusy = false;
    show(status);
    decisions += 1;
    lookForProposals();
  }

  show(status);
  return { verdicts, outcome: [told, undo], refusal, show };
}
