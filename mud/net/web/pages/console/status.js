// Who is on, how the model and each API key are doing, and why the last reload failed.

import { byId, element } from "/book/dom.js";
import { words } from "/book/translations.js";
import { redraw } from "./redraw.js";

const row = (name, value, isBad = false) =>
  element("p", { className: isBad ? "row bad" : "row" }, element("span", {}, name), element("span", {}, value));
const count = (number) => number.toLocaleString(document.documentElement.lang);

export function showStatus({ online, players, reload_errors, model, keys, media }) {
  const unlisted = online - players.length;
  const playerRows = () => [...players.map(playerRow), unlisted && row(words("more", { count: unlisted }))];
  redraw("players", [online, players], playerRows, "nobody");
  redraw("model", model, () => modelRows(model));
  const routes = [...keys, ...media];
  byId("apis").hidden = !routes.length;
  if (routes.length) redraw("keys", routes, () => routes.map(keyRow));
  const errors = () => reload_errors.map((error) => element("pre", { className: "bad" }, error));
  redraw("reload", reload_errors, errors, "noErrors");
}

function playerRow({ name, role, room, address }) {
  return row(role === "player" ? name : `${name} (${role})`, `${room} · ${address ?? words("linkDead")}`);
}

function modelRows({ state, detail, fault, turn, reply, usage, today }) {
  const tokens = { prompt: count(usage.prompt), completion: count(usage.completion) };
  return [
    row(words("state"), [state, detail, fault].filter(Boolean).join(" · "), state === "unavailable"),
    turn && row(words("turnSeconds"), words("latency", turn)),
    reply && row(words("replySeconds"), words("latency", reply)),
    state !== "off" && row(words("tokens"), words("usage", tokens)),
    today && row(words("today"), count(today.used) + (today.limit ? ` / ${count(today.limit)}` : "")),
  ];
}

function keyRow({ use = "narrator", name, fault, resting }) {
  const health = [fault ?? words("healthy"), resting && words("resting", { seconds: resting })];
  return row(`${words(use)} · ${name}`, health.filter(Boolean).join(", "), Boolean(fault));
}
