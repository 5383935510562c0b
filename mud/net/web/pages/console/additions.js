// Describing an area, and dropping or choosing cards and lorebooks. Each comes back as a proposal.

import { ask } from "/book/api.js";
import { byId, element } from "/book/dom.js";
import { words } from "/book/translations.js";
import { lookForProposals } from "./proposals.js";

async function send(path, body, success) {
  const news = element("p", {}, words("deciding"));
  byId("addition-news").append(news);
  try {
    news.textContent = words(success, await ask(path, body));
    lookForProposals();
    return true;
  } catch (refusal) {
    Object.assign(news, { textContent: refusal.message, className: "bad" });
    return false;
  }
}

async function describe(event) {
  event.preventDefault();
  byId("addition-news").replaceChildren();
  byId("write-area").disabled = true;
  if (await send("/admin/builds", { request: byId("area-request").value }, "buildBegan")) event.target.reset();
  byId("write-area").disabled = false;
}

async function upload(files) {
  byId("addition-news").replaceChildren();
  for (const file of files) {
    const query = new URLSearchParams({ name: file.name, room: byId("card-room").value });
    await send(`/admin/uploads?${query}`, file, "uploaded");
  }
}

export function offerAdditions() {
  const chooser = byId("card-files");
  byId("describe").onsubmit = describe;
  byId("choose-cards").onclick = () => chooser.click();
  chooser.onchange = () => {
    upload([...chooser.files]);
    chooser.value = ""; // So that choosing the same file again counts.
  };
  // The whole page takes a drop, or a near miss would make the browser open the file in its place.
  for (const kind of ["dragover", "dragleave", "drop"]) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      byId("cards").classList.toggle("awaiting", kind === "dragover");
      if (kind === "drop") upload([...event.dataTransfer.files]);
    });
  }
}
