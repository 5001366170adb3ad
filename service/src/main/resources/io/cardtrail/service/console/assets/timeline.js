// A card's transactions counted over time, with declines apart.

import { axis, colour, createChart } from "./charts.js";
import { byId, colourKey, element } from "./dom.js";
import { count, counted, dateTime } from "./format.js";
import { jumpBefore } from "./transactions.js";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const BAR_WIDTHS = [
  { ms: 60_000, name: "minute" },
  { ms: 600_000, name: "10 minutes" },
  { ms: HOUR, name: "hour" },
  { ms: 6 * HOUR, name: "6 hours" },
  { ms: DAY, name: "day" },
  { ms: 7 * DAY, name: "7 days" },
  { ms: 30 * DAY, name: "30 days" },
];
const MOST_BARS = 150;

let barWidth = BAR_WIDTHS[0];

const bars = (tone) => ({
  fill: colour(tone),
  width: 0,
  paths: uPlot.paths.bars({ align: 1, size: [0.85, 40] }),
  points: { show: false },
});

const tickText = (ms, apartMs) => (apartMs < DAY ? dateTime(ms).slice(5, 16) : dateTime(ms).slice(0, 10));

const chart = createChart(byId("card-chart"), {
  scales: {
    x: { range: (_, min, max) => [min, max + barWidth.ms] },
    y: { range: (_, __, max) => [0, Math.max(4, max ?? 0)] },
  },
  axes: [
    axis({ space: 100, values: (_, splits, __, ___, apartMs) => splits.map((ms) => tickText(ms, apartMs)) }),
    axis({ size: 52, values: (_, splits) => splits.map((n) => (Number.isInteger(n) ? count(n) : "")) }),
  ],
  series: [{}, bars("local"), bars("failed")],
});

chart.over.addEventListener("click", (event) => {
  const clicked = chart.posToVal(event.offsetX, "x");
  jumpBefore((Math.floor(clicked / barWidth.ms) + 1) * barWidth.ms);
});

/** Takes at least one transaction, newest first. */
export function showTimeline(transactions) {
  const newest = Date.parse(transactions[0].occurredAt);
  const oldest = Date.parse(transactions.at(-1).occurredAt);
  barWidth = BAR_WIDTHS.find(({ ms }) => newest - oldest < ms * MOST_BARS) ?? BAR_WIDTHS.at(-1);
  const first = Math.floor(oldest / barWidth.ms);
  const barOf = (ms) => Math.floor(ms / barWidth.ms) - first;
  const starts = Array.from({ length: barOf(newest) + 1 }, (_, bar) => (first + bar) * barWidth.ms);
  const totals = starts.map(() => 0);
  const declines = starts.map(() => 0);
  for (const { occurredAt, status } of transactions) {
    const bar = barOf(Date.parse(occurredAt));
    totals[bar]++;
    if (status === "declined") declines[bar]++;
  }
  chart.setData([starts, totals, declines]);
  byId("card-chart").ariaLabel = `${counted(transactions.length, "transaction")} over time`;
  byId("card-chart-note").replaceChildren(
    element("span", "", colourKey("local", "approved"), colourKey("failed", "declined")),
    `Transactions per ${barWidth.name}. Click a bar to go to its rows.`,
  );
}
