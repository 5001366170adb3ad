// The datacenters, who is serving, the queue and the events.

import { byId, element, update } from "./dom.js";
import { count, counted, dateTime, duration } from "./format.js";

const WORRYING_LAG_MS = 5000;

export function showStatus(status) {
  byId("instance").textContent = `Service of ${status.datacenter} · times in UTC`;
  document.title = `${status.datacenter}: ${status.mode} · Cardtrail`;
  update(
    "tiles",
    servingTile(status),
    ...status.datacenters.map((datacenter) => datacenterTile(datacenter, status)),
    lagTile(status.peerLagMs),
    queueTile(status.queue),
  );
  const events = status.events.map(eventItem).reverse();
  update("events", ...(events.length > 0 ? events : [element("li", "muted", "None since this instance started.")]));
}

export function describeEvent({ kind, from, to }) {
  return kind === "state" ? `${from} → ${to}` : `${kind}: ${from} → ${to}`;
}

function tile(title, tone, figure, ...lines) {
  return element(
    "section",
    `panel tile ${tone}`,
    element("h2", "", title),
    element("strong", "", figure),
    ...lines.filter(Boolean).map((line) => element("p", "muted", line)),
  );
}

function servingTile({ serving, mode, held, draining, queue }) {
  return tile(
    "Serving from",
    serving ? mode : "failed",
    serving ? `${serving} (${mode})` : "no datacenter",
    !serving && "Reads fail. Writes go to the queue.",
    held && `Held on ${held} by an operator.`,
    draining && (queue.drained ? "Drained: safe to retire." : "Draining: writes are refused."),
  );
}

function datacenterTile({ name, state, nodes, nodesUp, reason }, status) {
  const marks = Array.from({ length: nodes }, (_, i) => element("i", i < nodesUp ? "node up" : "node down"));
  return tile(
    name === status.datacenter ? `${name} (this region)` : name,
    state,
    state,
    element("span", "", ...marks, `${nodesUp} of ${counted(nodes, "node")} up`),
    reason,
  );
}

function lagTile(lagMs) {
  return tile(
    "Replication lag",
    lagMs > WORRYING_LAG_MS ? "warning" : "",
    duration(lagMs),
    "The other region's writes this recent may be missing.",
  );
}

function queueTile({ depth, oldestSeconds, unreplicated, deadLetters, full }) {
  let tone = depth > 0 ? "queued" : "";
  if (full || deadLetters > 0) tone = "failed";
  return tile(
    "Queue",
    tone,
    `${count(depth)} waiting`,
    full && "Full: writes are refused.",
    depth > 0 && `The oldest for ${duration(oldestSeconds * 1000)}.`,
    `${count(unreplicated)} not yet in every datacenter.`,
    deadLetters > 0 && `${counted(deadLetters, "dead letter")}.`,
  );
}

function eventItem(event) {
  return element(
    "li",
    "",
    element("time", "", dateTime(event.at)),
    element("b", "", describeEvent(event)),
    element("span", "event-reason", event.reason),
  );
}
