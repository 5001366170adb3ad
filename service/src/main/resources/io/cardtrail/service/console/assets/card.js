// Looks up one card and hands the answers to the timeline, the features and the list.

import { get, path, request } from "./api.js";
import { byId, say } from "./dom.js";
import { keepLargeSums, showFeatures } from "./features.js";
import { counted, duration, loadCurrencies } from "./format.js";
import { showTimeline } from "./timeline.js";
import { showTransactions } from "./transactions.js";

const PAGE_ROWS = 50_000;
const DAY_MS = 86_400_000;

/** Counts look-ups, so that a slow answer cannot replace that of a later one. */
let latest = 0;

byId("card-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const lastDay = byId("card-to").valueAsDate;
  const to = lastDay && new Date(lastDay.getTime() + DAY_MS);
  show(byId("card-name").value.trim(), { from: byId("card-from").value, to });
});

async function show(name, range, cursor) {
  const mine = ++latest;
  say("card-problem", "");
  say("card-summary", "Loading…");
  byId("card-result").hidden = true;
  try {
    const card = await tokenOf(name);
    if (mine !== latest) return;
    byId("card-name").value = card;
    const [slice, features] = await load(card, range, cursor);
    if (mine !== latest) return;
    const { transactions, next } = slice.body;
    say("card-summary", summary(slice, cursor));
    if (transactions.length === 0) return;
    byId("card-result").hidden = false;
    byId("older").hidden = !next;
    byId("older").onclick = () => show(card, range, next);
    showTimeline(transactions);
    showFeatures(features);
    showTransactions(transactions);
  } catch (error) {
    if (mine !== latest) return;
    say("card-summary", "");
    say("card-problem", error.message);
  }
}

/** Paths reach proxies' logs, so all that could be a card number is sent in a body instead. */
async function tokenOf(name) {
  if (/[a-z]/i.test(name) && /^[\w.:*=-]+$/.test(name)) return name;
  return (await request("POST", "v1/tokens", { json: { card: name } })).body.card;
}

function load(card, { from, to }, cursor) {
  const query = cursor ? { cursor, limit: PAGE_ROWS } : { from, to: to?.toISOString(), limit: PAGE_ROWS };
  const at = to && to < Date.now() ? new Date(to - 1).toISOString() : undefined;
  return Promise.all([
    request("GET", path`v1/cards/${card}/transactions`, { query }),
    get(path`v1/cards/${card}/features`, { query: { at }, reviver: keepLargeSums }),
    loadCurrencies(),
  ]);
}

function summary({ body: { transactions, next }, headers }, cursor) {
  const found =
    transactions.length === 0
      ? "No transactions in this range (30 days, unless you set the first day)."
      : `${counted(transactions.length, cursor ? "older transaction" : "transaction")}${next ? ", and more before them" : ""}.`;
  return (
    `${found} Answered by ${headers.get("Cardtrail-Datacenter")} (${headers.get("Cardtrail-Mode")}),` +
    ` at most ${duration(Number(headers.get("Cardtrail-Peer-Lag-Ms")))} behind the other region.`
  );
}
