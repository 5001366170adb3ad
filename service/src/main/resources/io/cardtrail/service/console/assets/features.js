// A card's fraud features, one column for each window.

import { byId, element, table } from "./dom.js";
import { count, dateTime, duration, money } from "./format.js";

const byCurrency = (entries, amountOf) =>
  Object.entries(entries ?? {})
    .map(([currency, entry]) => money(amountOf(entry), currency))
    .join("\n") || "–";

const ROWS = {
  Transactions: (window) => count(window.count),
  Declined: (window) => count(window.declined),
  Merchants: (window) => count(window.merchants),
  Countries: (window) => count(window.countries),
  Spend: (window) => byCurrency(window.spend, (spend) => spend.sum),
  Mean: (window) => byCurrency(window.spend, (spend) => Math.round(spend.mean)),
  Largest: (window) => byCurrency(window.spend, (spend) => spend.max),
  Deviation: (window) => byCurrency(window.spend, (spend) => Math.round(spend.stddev)),
  Returned: (window) => byCurrency(window.returned, (sum) => sum),
};

/** A reviver for JSON.parse: a sum can pass 2^53, where a Number would lose its last digits. */
export function keepLargeSums(_, value, context) {
  const large = typeof value === "number" && !Number.isSafeInteger(value);
  return large && /^\d+$/.test(context?.source) ? BigInt(context.source) : value;
}

export function showFeatures({ at, windows, travel }) {
  byId("features-title").textContent = `Features at ${dateTime(at)}`;
  const rows = Object.entries(ROWS).map(([name, text]) => [name, ...Object.values(windows).map(text)]);
  byId("features").replaceChildren(travelNote(travel), table(["", ...Object.keys(windows)], rows, 1));
}

function travelNote(travel) {
  if (!travel) return element("p", "muted", "No travel over 100 km in the 24 hours before.");
  const { impossible, km, seconds, fromId, toId } = travel;
  return element(
    "p",
    impossible ? "alarm" : "",
    `${impossible ? "Impossible" : "Fastest"} travel: ${count(Math.round(km))} km in ${duration(seconds * 1000)},`,
    ` from ${fromId} to ${toId}.`,
  );
}
