// Requests to the server.

import { words } from "./translations.js";

let csrfToken = "";

export class Refused extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status; // 0 if the server could not be reached.
  }
}

// A GET, or a POST if there is a body.
export async function ask(path, body) {
  const headers = { "Content-Type": "application/json", "X-CSRF-Token": csrfToken };
  const response = await fetch(path, body && { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Refused(0, words("unreachable"));
  });
  if (!response.ok) throw new Refused(response.status, await response.text());
  return response.json();
}

// The world's title, and who is signed in, if anyone.
export async function whoIsHere() {
  const here = await ask("/api/visit");
  csrfToken = here.visitor?.csrf ?? "";
  return here;
}
