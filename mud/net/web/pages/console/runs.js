// The list of runs, and the steps of the one that the address names, or else of the newest.

import { ask } from "/book/api.js";
import { byId, element } from "/book/dom.js";
import { when, words } from "/book/translations.js";
import { redraw } from "./redraw.js";

const SHORT = 600;

let runs = [];
let shown = { run: null, steps: 0, kind: null };

const chosen = () => Number(location.hash.slice(1)) || runs[0]?.run;
const pre = (text, className = "") => text && element("pre", { className }, text);
const label = (text) => element("h4", { className: "label" }, text);
const fold = (title, open, ...children) => element("details", { open }, element("summary", {}, title), ...children);
const deed = (key, open, { call, result, failed }) =>
  fold(words(key), open, pre(call, "call"), pre(result, failed ? "bad" : ""));

const STEPS = {
  began: ({ name, line }) => element("h3", {}, `${name}: `, element("i", {}, line)),
  recalled: ({ parts }) =>
    fold(
      words("recalled"),
      false,
      ...Object.entries(parts).flatMap(([name, part]) => [
        label(name.replace("_", " ")),
        pre([part].flat().join("\n")),
      ]),
    ),
  lore: ({ entries }) =>
    fold(
      `${words("lore")} · ${entries.map(({ id }) => id).join(", ")}`,
      false,
      ...entries.flatMap(({ id, reason, text }) => [label(`${id} · ${reason}`), pre(text)]),
    ),
  prompt: ({ round, repeated, messages, tools }) =>
    fold(
      words("prompt", { round }),
      false,
      repeated && element("p", { className: "none" }, words("repeated", { count: repeated })),
      ...messages.flatMap(({ role, text }) => [label(role), pre(text)]),
      ...(tools.length ? [label(words("tools")), pre(tools.join(", "))] : []),
    ),
  reply: ({ text, reasoning, calls, ...usage }) =>
    fold(
      `${words("reply")} · ${words("usage", usage)}`,
      Boolean(text),
      reasoning && fold(words("reasoning"), false, pre(reasoning)),
      pre(text),
      pre(calls.join("\n"), "call"),
    ),
  stage: ({ stage, percent }) => label(percent ? `${stage} · ${percent}%` : stage),
  // Where the engine has just reported it, or it is a whole file, the result is there for whoever wants it.
  tool: (body, before) => deed("tool", before !== "acted" && (body.call + body.result).length < SHORT, body),
  acted: (body) => deed("acted", true, body),
  withheld: ({ sentence, reason }) => fold(`${words("withheld")} · ${reason}`, true, pre(sentence, "bad")),
  ended: ({ prose, fault, reason, seconds }) =>
    fold(
      `${fault ? failure(fault) : words("shown")} · ${seconds} s`,
      true,
      prose && element("p", {}, prose),
      pre(fault === "stopped" ? words("wasStopped") : reason, "bad"),
    ),
};

function failure(fault) {
  return ["stopped", "failed"].includes(fault) ? words(fault) : `${words("failed")}: ${fault.replaceAll("_", " ")}`;
}

export function showRuns(listed) {
  runs = listed;
  redraw("runs", [runs, chosen()], () => runs.map(entry), "noRuns");
}

function entry({ run, at, agent, name, line, is_running, fault, reason, seconds }) {
  const ending = seconds === undefined ? words("cutOff") : fault ? failure(fault) : "";
  const outcome = is_running ? words("running") : ending || `${seconds} s`;
  const about = [name, agent, when(at, { timeStyle: "medium" }), outcome].join(" · ");
  const link = element(
    "a",
    { id: `run-${run}`, href: `#${run}`, ariaCurrent: run === chosen() ? "true" : null },
    element("i", {}, line),
    element("small", { className: ending ? "bad" : "" }, about),
    reason && element("small", { className: "reason" }, reason),
  );
  return element("li", {}, link);
}

export async function followRun() {
  if (shown.run !== chosen()) {
    shown = { run: chosen(), steps: 0, kind: null };
    byId("steps").replaceChildren();
  }
  const asked = shown;
  if (!asked.run || asked.kind === "ended") return;
  const steps = await ask(`/admin/runs/${asked.run}?first=${asked.steps}`);
  if (asked === shown && !asked.steps) {
    byId("steps").replaceChildren(steps.length ? "" : element("p", { className: "none" }, words("noSuchRun")));
  }
  for (const { step, kind, body } of steps) {
    if (asked !== shown || step < asked.steps) continue;
    byId("steps").append(STEPS[kind](body, asked.kind));
    Object.assign(asked, { steps: step + 1, kind });
  }
}

addEventListener("hashchange", () => {
  showRuns(runs);
  followRun();
});

// Whoever opens a step means to read it, so a newer run must not take its place.
byId("steps").onclick = () => shown.run && history.replaceState(null, "", `#${shown.run}`);
