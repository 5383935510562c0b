// The console keeps nothing of its own: it asks again each second, so a refresh loses nothing.

import { ask, whoIsHere } from "/book/api.js";
import { byId, ignoreDoubleClicks } from "/book/dom.js";
import { speak } from "/book/translations.js";
import { followInvitations, offerAccounts } from "./accounts.js";
import { offerAdditions } from "./additions.js";
import { offerGameMaster } from "./game-master.js";
import { followProposals } from "./proposals.js";
import { followRun, showRuns } from "./runs.js";
import { showStatus } from "./status.js";

const BETWEEN_LOOKS = 1000;

async function look() {
  try {
    if (!document.hidden) {
      const [status, runs] = await Promise.all([ask("/admin/status"), ask("/admin/runs")]);
      showStatus(status);
      showRuns(runs);
      await followInvitations();
      await followRun();
      await followProposals(runs);
      byId("trouble").textContent = "";
    }
  } catch (refusal) {
    if ([401, 403].includes(refusal.status)) return location.reload();
    byId("trouble").textContent = refusal.message;
  }
  setTimeout(look, BETWEEN_LOOKS);
}

ignoreDoubleClicks("#builds button, #game-master button");
offerAccounts();
offerAdditions();
speak(navigator.language);
offerGameMaster();
byId("world-title").textContent = document.title = (await whoIsHere()).title;
look();
