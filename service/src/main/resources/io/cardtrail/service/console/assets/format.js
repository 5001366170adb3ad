// Numbers and times as text. Every time is UTC, like the days that the service stores.

import { get } from "./api.js";

let currencyDigits;

/** The browser's own table is made for cash, and differs from ISO 4217 for IQD and others. */
export async function loadCurrencies() {
  currencyDigits ??= await get("console/currencies.json");
}

const grouped = new Intl.NumberFormat("en-US");

export const count = (value) => grouped.format(value);

export const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const millis = (ms) => (ms >= 100 ? count(Math.round(ms)) : ms.toPrecision(ms >= 1 ? 3 : 2));

export function duration(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${(ms / 1000).toFixed(1)} s`;
  if (ms < 7_200_000) return `${Math.round(ms / 60_000)} min`;
  return `${count(Math.round(ms / 3_600_000))} h`;
}

export const dateTime = (time) => new Date(time).toISOString().slice(0, 19).replace("T", " ");

export const clockTime = (time) => dateTime(time).slice(11);

/** Exact for a whole number of minor units, be it a Number or a BigInt. */
export function money(minorUnits, currency) {
  const digits = currencyDigits[currency] ?? 0;
  const scale = 10n ** BigInt(digits);
  const amount = BigInt(minorUnits);
  const fraction = digits === 0 ? "" : `.${String(amount % scale).padStart(digits, "0")}`;
  return `${count(amount / scale)}${fraction} ${currency}`;
}
