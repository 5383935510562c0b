// Requests to the server.

import { words } from "./translations.js";

let csrfToken = "";

export class Refused extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status; // 0 if the server could not be reached.
  }
}

// A GET, or a POST if there is a body. A file is sent as it is, and any other body as JSON.
export async function ask(path, body) {
  const [type, sent] =
    body instanceof Blob ? ["application/octet-stream", body] : ["application/json", JSON.stringify(body)];
  const headers = { "Content-Type": type, "X-CSRF-Token": csrfToken };
  const response = await fetch(path, body && { method: "POST", headers, body: sent }).catch(() => {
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
