// Percentiles over time, the percentile curve, and the table of series.

import { get } from "./api.js";
import { axis, colour, createChart, markLevel, markMoment } from "./charts.js";
import { byId, element, modeLabel, table, update } from "./dom.js";
import { clockTime, count, counted, millis } from "./format.js";
import { describeEvent } from "./status.js";

const MODES = ["local", "failover", "catching-up", "queued", "failed"];
const LINES = [
  { figure: "p50Ms", width: 1, dot: 3 },
  { figure: "p99Ms", width: 2.5, dot: 5 },
  { figure: "p999Ms", width: 1, dot: 3, dash: [5, 4] },
];
const EVENT_TONES = { failover: "failover", failback: "local" };
const LABEL_TIERS = 3;

/** Room above the highest line for the events' labels, as a factor on the log scale. */
const HEADROOM = 5;

let timeline = { fromMs: 0, toMs: 1, budgetMs: 1, modes: [] };
let marks = [];

const millisScale = {
  distr: 3,
  range: (_, min, max) => [
    Math.min(1, 10 ** Math.floor(Math.log10(min ?? 1))),
    HEADROOM * Math.max(max ?? 0, timeline.budgetMs),
  ],
};

const millisAxis = () =>
  axis({
    size: 68,
    splits: (_, __, min, max) => [0.001, 0.01, 0.1, 1, 10, 100, 1e3, 1e4, 1e5].filter((ms) => ms >= min && ms <= max),
    filter: (_, splits) => splits,
    values: (_, splits) => splits.map((ms) => (ms < 1000 ? `${ms} ms` : `${ms / 1000} s`)),
  });

const markBudget = (chart) => markLevel(chart, timeline.budgetMs, `${timeline.budgetMs} ms budget`, "text");

const overTime = createChart(byId("latency-chart"), {
  scales: { x: { range: () => [timeline.fromMs, timeline.toMs] }, y: millisScale },
  axes: [axis({ space: 90, values: (_, splits) => splits.map(clockTime) }), millisAxis()],
  series: [{}, ...MODES.flatMap((mode) => LINES.map((line) => percentileLine(mode, line)))],
  hooks: { draw: [markBudget, markEvents], setCursor: [showReadout] },
});

// The x value counts the nines of a percentile: 1 is p90, 2 is p99.
const curve = createChart(byId("curve-chart"), {
  scales: { x: { time: false, range: (_, __, max) => [0, Math.max(3, max ?? 0)] }, y: millisScale },
  axes: [axis({ incrs: [1], space: 30, values: (_, splits) => splits.map(percentileName) }), millisAxis()],
  series: [{}, ...MODES.map((mode) => ({ stroke: colour(mode), width: 2.5, points: { size: 4 } }))],
  cursor: { show: false },
  hooks: { draw: [markBudget] },
});

export async function refreshLatency(events, timeoutMs) {
  const window = byId("window").value;
  const [report, newest] = await Promise.all([
    get("v1/latency", { query: { window }, timeoutMs }),
    get("v1/latency/timeline", { query: { window, operation: byId("operations").value }, timeoutMs }),
  ]);
  timeline = newest;
  marks = events.filter((event) => event.kind !== "state" && new Date(event.at) >= timeline.fromMs);
  drawOverTime();
  drawCurve();
  showReport(report);
}

function percentileLine(mode, { width, dash, dot }) {
  // A step with no neighbour has no line to show it, and is often the one that matters.
  const alone = (chart, series) => {
    const values = chart.data[series];
    return [...values.keys()].filter((i) => values[i] != null && values[i - 1] == null && values[i + 1] == null);
  };
  const points = { show: true, size: dot, fill: colour(mode), filter: alone };
  return { stroke: colour(mode), width, dash, points };
}

function percentileName(nines) {
  return `p${(100 - 100 / 10 ** nines).toFixed(Math.max(0, nines - 2))}`;
}

const timelineOf = (mode) => timeline.modes.find((each) => each.mode === mode);

function drawOverTime() {
  const times = [];
  for (let at = timeline.fromMs; at <= timeline.toMs; at += timeline.stepMs) times.push(at);
  const lines = MODES.flatMap((mode) => {
    const steps = new Map(timelineOf(mode)?.steps.map((step) => [step.startMs, step]));
    return LINES.map(({ figure }) => times.map((at) => steps.get(at)?.[figure] ?? null));
  });
  overTime.setData([times, ...lines]);
  const present = MODES.filter(timelineOf);
  const idle = element("span", "muted", "No requests in this window. Run cardtrail load for sample traffic.");
  update("modes", ...(present.length > 0 ? present.map(modeLabel) : [idle]));
  const summary = present.map((mode) => `${counted(timelineOf(mode).count, "request")} ${mode}`);
  byId("latency-chart").ariaLabel = ["Latency over time", ...summary, ...marks.map(describeEvent)].join("; ");
}

function drawCurve() {
  const curves = MODES.map((mode) => timelineOf(mode)?.curve ?? []);
  const longest = curves.reduce((a, b) => (b.length > a.length ? b : a));
  const nines = longest.map((point) => Math.log10(100 / (100 - point.percentile)));
  curve.setData([nines, ...curves.map((points) => nines.map((_, i) => points[i]?.ms ?? null))]);
  byId("curve-chart").ariaLabel = "Latency by percentile, for each mode";
}

function markEvents(chart) {
  marks.forEach((event, i) => {
    const tone = EVENT_TONES[event.kind] ?? "muted";
    markMoment(chart, new Date(event.at).getTime(), describeEvent(event), tone, i % LABEL_TIERS);
  });
}

function showReadout(chart) {
  const at = chart.data[0][chart.cursor.idx];
  const figures = timeline.modes.flatMap(({ mode, steps }) =>
    steps
      .filter((step) => step.startMs === at)
      .map((step) => `${mode}: ${counted(step.count, "request")}, ${LINES.map((line) => millis(step[line.figure])).join(" / ")} ms`),
  );
  byId("latency-readout").textContent = at === undefined ? "" : [clockTime(at), ...figures].join(" · ");
}

function showReport({ series, budgetMs, readsOverBudget }) {
  const share = Number((100 * readsOverBudget).toPrecision(2));
  byId("over-budget").textContent = `${share}% of reads took over ${budgetMs} ms in this window.`;
  const rows = series.map((each) => [
    each.operation,
    each.datacenter,
    modeLabel(each.mode),
    count(each.count),
    ...[each.p50Ms, each.p99Ms, each.p999Ms, each.maxMs].map((ms) =>
      element("span", ms > budgetMs && each.operation !== "batch" ? "alarm" : "", millis(ms)),
    ),
  ]);
  const headings = ["Operation", "Datacenter", "Mode", "Requests", "p50 ms", "p99 ms", "p99.9 ms", "max ms"];
  update("series", table(headings, rows, 3));
}
