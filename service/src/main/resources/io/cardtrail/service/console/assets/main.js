// The key, the tabs, and the poll that keeps the overview live.

import { apiKey, get } from "./api.js";
import "./card.js";
import { byId, say } from "./dom.js";
import { clockTime } from "./format.js";
import { refreshLatency } from "./latency.js";
import { showReview } from "./review.js";
import { showStatus } from "./status.js";

const POLL_EVERY_MS = 1000;
const POLL_TIMEOUT_MS = 4000;
const VIEWS = ["overview", "card", "review"];
const KEY_REFUSED = [401, 403];

let lastAnswerAt;

const currentView = () => VIEWS.find((view) => location.hash === `#${view}`) ?? VIEWS[0];

function showView() {
  const current = currentView();
  for (const view of VIEWS) byId(view).hidden = view !== current;
  for (const link of byId("tabs").children) link.ariaCurrent = link.hash === `#${current}`;
  if (current === "review" && apiKey.isSet()) showReview();
}

function setSignedIn(signedIn) {
  for (const id of ["views", "tabs", "forget-key"]) byId(id).hidden = !signedIn;
  byId("sign-in").hidden = signedIn;
  if (signedIn) {
    showView();
    poll();
  } else {
    byId("key").focus();
  }
}

function showConnection(problem) {
  document.body.classList.toggle("unreachable", Boolean(problem));
  const age = lastAnswerAt ? ` The overview is from ${clockTime(lastAnswerAt)} UTC.` : "";
  say("connection", problem && `${problem}${age} Trying again.`);
  if (problem) document.title = "No answer · Cardtrail";
}

async function poll() {
  try {
    if (!document.hidden) await refresh();
  } catch (error) {
    if (KEY_REFUSED.includes(error.status)) {
      apiKey.forget();
      showConnection("");
      say("key-problem", `The service refused this key. ${error.message}`);
      setSignedIn(false);
      return;
    }
    showConnection(error.message);
  }
  setTimeout(poll, POLL_EVERY_MS);
}

async function refresh() {
  const status = await get("v1/status", { timeoutMs: POLL_TIMEOUT_MS });
  showStatus(status);
  if (currentView() === "overview") await refreshLatency(status.events, POLL_TIMEOUT_MS);
  lastAnswerAt = Date.now();
  showConnection("");
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  const key = byId("key").value.trim();
  byId("key").value = "";
  // The browser would refuse to send anything else, in a way that looks like a dead service.
  const sendable = /^[!-~]+$/.test(key);
  say("key-problem", sendable ? "" : "A key is made of ASCII letters, digits and signs, without spaces.");
  if (!sendable) return;
  apiKey.set(key);
  setSignedIn(true);
});

byId("forget-key").addEventListener("click", () => {
  apiKey.forget();
  // Also drops every transaction that the page holds.
  location.reload();
});

addEventListener("hashchange", showView);
setSignedIn(apiKey.isSet());
