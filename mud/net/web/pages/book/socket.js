// The WebSocket to the game, opened again whenever it drops.

import { whoIsHere } from "./api.js";

// The close codes of mud/net/web/connection.py.
const ENDED = 4000;
export const SIGNED_OUT = 4001;
export const ELSEWHERE = 4002;

const FIRST_WAIT = 250;
const LONGEST_WAIT = 8000;

let socket = null;
let longestLine = Infinity;

export function connect(listeners, wait = FIRST_WAIT) {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/play`);
  socket.onmessage = ({ data }) => {
    wait = FIRST_WAIT;
    const frame = JSON.parse(data);
    longestLine = frame.longest_line ?? longestLine;
    listeners.onFrame(frame);
  };
  socket.onclose = async ({ code }) => {
    if ([ENDED, SIGNED_OUT, ELSEWHERE].includes(code)) return listeners.onEnded(code);
    listeners.onLost();
    // By chance, so that a restarted server doesn't get everyone back in the same instant.
    await new Promise((resolve) => setTimeout(resolve, wait * (1 + Math.random())));
    // A refused WebSocket doesn't say why.
    const here = await whoIsHere().catch(() => null);
    if (here && !here.visitor) listeners.onEnded(SIGNED_OUT);
    else connect(listeners, Math.min(wait * 2, LONGEST_WAIT));
  };
}

// False if there is no link. A line that is too long is cut to just over the limit, for the game to refuse.
export function send(line) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send([...line].slice(0, longestLine + 1).join(""));
  return true;
}
