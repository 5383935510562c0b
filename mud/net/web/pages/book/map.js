// The rooms that the player has seen around them, drawn in ink.

import { byId, element, shape } from "./dom.js";
import { send } from "./socket.js";
import { curled } from "./typesetting.js";
import { words } from "./translations.js";

const ACROSS = 96;
const DOWN = 62;
const SMALLEST = { width: 340, height: 150 };
const MOST_NAMED_COLUMNS = 5;
const NAME_CELLS = 17;

export function drawMap(rooms) {
  const [xs, ys] = [rooms.map(({ x }) => x * ACROSS), rooms.map(({ y }) => y * DOWN)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const width = Math.max(SMALLEST.width, right - left + ACROSS * 1.1);
  const height = Math.max(SMALLEST.height, bottom - top + DOWN * 1.4);
  const viewBox = [(left + right - width) / 2, (top + bottom - height) / 2, width, height].join(" ");
  const hasNames = right - left < MOST_NAMED_COLUMNS * ACROSS;
  const drawn = [...rooms.flatMap(roadsFrom), ...rooms.map((room) => place(room, hasNames))];
  const label = `${words("map")}: ${rooms.map(({ name }) => name).join(", ")}`;
  byId("map").replaceChildren(
    shape("svg", { viewBox, role: "img", "aria-label": label }, ...drawn),
    element("figcaption", {}, curled(rooms[0].name)),
  );
}

// A way that leads off the map trails away.
function roadsFrom({ x, y, ways }) {
  return ways.map(({ across, down, is_known }) => {
    const reach = is_known ? 0.5 : 0.55;
    const d = `M${x * ACROSS} ${y * DOWN}l${across * ACROSS * reach} ${down * DOWN * reach}`;
    return shape("path", { d, class: is_known ? "road" : "road unknown" });
  });
}

function place({ name, x, y, has_up, has_down }, hasName) {
  const isHere = x === 0 && y === 0;
  const lines = hasName ? broken(curled(name)) : [];
  const drawn = shape(
    "g",
    { transform: `translate(${x * ACROSS} ${y * DOWN})`, class: isHere ? "place here" : "place" },
    shape("title", {}, name),
    shape("circle", { r: 22, class: "target" }),
    isHere && shape("circle", { r: 8.5, class: "ring" }),
    shape("circle", { r: 4.5 }),
    has_up && shape("path", { d: "M11 -6l3.5 -6l3.5 6z" }),
    has_down && shape("path", { d: "M-18 -12l3.5 6l3.5 -6z" }),
    ...lines.map((line, row) => shape("text", { y: 22 + row * 12 }, line)),
  );
  if (!isHere) drawn.onclick = () => send(words("goTo", { name }));
  return drawn;
}

// Two short lines at most. The whole name is in the tooltip.
function broken(name) {
  const most = /\p{sc=Han}/u.test(name) ? NAME_CELLS >> 1 : NAME_CELLS;
  const lines = name.replace(/^the /i, "").match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{1,${most}}`, "gu")) ?? [];
  return lines.length > 2 ? [lines[0], `${lines[1]}…`] : lines;
}
