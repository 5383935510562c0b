// What is at hand, under the story; and the facing page, with vitals, belongings and quests.

import { button, byId, element, refill } from "./dom.js";
import { send } from "./socket.js";
import { openMenu } from "./menu.js";
import { curled } from "./typesetting.js";
import { words } from "./translations.js";

const none = (tag, key) => element(tag, { className: "none" }, words(key));
const entry = (name, ...value) => element("p", { className: "leader" }, element("span", {}, name), ...value);

function thingButton({ name, count, equipped }) {
  const thing = button(count > 1 ? `${name} ×${count}` : name, () => openMenu(thing, name));
  if (equipped) thing.append(element("small", {}, ` (${words(equipped)})`));
  return thing;
}

// A narrow screen shows one page at a time.
export function turnPage(toNotes = !byId("book").matches(".turned")) {
  byId("book").classList.toggle("turned", toNotes);
  byId("turn-page").ariaExpanded = toNotes;
}

export function showAtHand(exits, things) {
  const ways = exits.map(({ name, command, is_closed }) => {
    const way = button(name, () => send(command), { className: "way" });
    if (is_closed) way.append(element("small", {}, ` (${words("closed")})`));
    return way;
  });
  refill(byId("at-hand"), [...ways, ...things.map(thingButton)]);
}

function counterEntry({ name, value, least, most }) {
  if (most === null) return entry(name, element("i"), `${value}`);
  return entry(name, element("meter", { min: least ?? 0, max: most, value, ariaLabel: name }), `${value} / ${most}`);
}

const capitalised = (word) => word.replace(/^./u, (letter) => letter.toUpperCase());

export function showVitals({ name, health, most_health, coins, foe, counters, currency, origin, ending, ...growth }) {
  const gauge = element("meter", { max: most_health, value: health, ariaLabel: words("health") });
  byId("pulse").textContent = `${health}/${most_health}`;
  byId("vitals").replaceChildren(
    element("h2", {}, name),
    element("p", { className: "rank" }, [origin, words("level", growth)].filter(Boolean).join(" · ")),
    entry(words("health"), gauge, `${health} / ${most_health}`),
    ...counters.map(counterEntry),
    entry(currency ? capitalised(currency) : words("coins"), element("i"), `${coins}`),
    element("p", { className: "foe" }, ending ? words("theEnd", { ending }) : foe && words("fighting", { foe })),
  );
}

export function showPack(pack) {
  refill(
    byId("pack"),
    pack.length ? pack.map((item) => element("li", {}, thingButton(item))) : [none("li", "nothing")],
  );
}

export function showQuests(quests) {
  const shown = quests.map(({ name, description, journal, is_done }) =>
    element(
      "article",
      { className: is_done ? "done" : "" },
      element("h3", {}, curled(name)),
      ...(is_done ? [] : [description, ...journal]).map((line) => element("p", {}, curled(line))),
    ),
  );
  byId("quests").replaceChildren(...(shown.length ? shown : [none("p", "noQuests")]));
}

byId("menu").addEventListener("acted", () => turnPage(false));
