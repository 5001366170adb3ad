// What the charts share. uPlot is a global, loaded from its WebJar.

const FONT_PX = 12;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** A colour of console.css, looked up at each drawing so that it follows the colour scheme. */
export const colour = (name) => () =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export const axis = (options) => ({
  font: `${FONT_PX}px system-ui, sans-serif`,
  stroke: colour("muted"),
  grid: { stroke: colour("rule"), width: 1 },
  ticks: { show: false },
  size: 28,
  ...options,
});

/** A chart that fills its element. Times are in milliseconds, and ticks fall on UTC. */
export function createChart(container, options) {
  const size = () => ({ width: container.clientWidth, height: container.clientHeight });
  const chart = new uPlot(
    {
      ...size(),
      ms: 1,
      tzDate: (ms) => uPlot.tzDate(new Date(ms), "Etc/UTC"),
      // Room for half of the last label on the x axis.
      padding: [12, 36, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      ...options,
    },
    options.series.map(() => []),
    container,
  );
  new ResizeObserver(() => container.clientWidth > 0 && chart.setSize(size())).observe(container);
  darkScheme.addEventListener("change", () => chart.redraw());
  return chart;
}

/** A labelled line across the plot at a value of the y scale. */
export function markLevel(chart, value, label, tone) {
  const { left, width } = chart.bbox;
  const y = chart.valToPos(value, "y", true);
  mark(chart, tone, [left, y, left + width, y], label, [left, y - 1.4 * FONT_PX * uPlot.pxRatio], "left");
}

/** A labelled line down the plot at a value of the x scale. `tier` keeps near labels apart. */
export function markMoment(chart, value, label, tone, tier) {
  const { left, top, width, height } = chart.bbox;
  const x = chart.valToPos(value, "x", true);
  const align = x > left + 0.8 * width ? "right" : "left";
  mark(chart, tone, [x, top, x, top + height], label, [x, top + tier * 1.2 * FONT_PX * uPlot.pxRatio], align);
}

function mark({ ctx }, tone, [x1, y1, x2, y2], label, [x, y], align) {
  const scale = uPlot.pxRatio;
  ctx.save();
  ctx.strokeStyle = ctx.fillStyle = colour(tone)();
  ctx.lineWidth = scale;
  ctx.setLineDash([2 * scale, 3 * scale]);
  ctx.beginPath();
  ctx.moveTo(x1, y1);
  ctx.lineTo(x2, y2);
  ctx.stroke();
  ctx.font = `600 ${FONT_PX * scale}px system-ui, sans-serif`;
  ctx.textAlign = align;
  ctx.textBaseline = "top";
  ctx.fillText(label, x + (align === "left" ? 5 : -5) * scale, y);
  ctx.restore();
}
