// What a player who is no admin gets in place of the console.

import { ask, whoIsHere } from "./api.js";
import { byId } from "./dom.js";
import { speak } from "./translations.js";

byId("switch").onclick = async () => {
  try {
    await whoIsHere();
    await ask("/api/sign-out", {});
    location.reload();
  } catch (refusal) {
    byId("refusal").textContent = refusal.message;
  }
};

speak(navigator.language);
