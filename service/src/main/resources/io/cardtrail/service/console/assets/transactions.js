// A card's transactions. Only the rows in view exist in the page, however many there are.

import { byId, element } from "./dom.js";
import { fieldTable } from "./fields.js";
import { count, dateTime, money } from "./format.js";

const COLUMNS = {
  "Occurred at": (row) => dateTime(row.occurredAt),
  Amount: (row) => money(row.amount, row.currency),
  Type: (row) => row.type,
  Status: (row) => row.status,
  Merchant: (row) => row.merchantName ?? row.merchantId ?? "",
  Country: (row) => row.country ?? "",
  Id: (row) => row.id,
};
const SPARE_ROWS = 10;
const ARROWS = { ArrowDown: 1, ArrowUp: -1 };

const viewport = byId("viewport");
const rowHeight = parseFloat(getComputedStyle(viewport).getPropertyValue("--row-height"));

let all = [];
let searchTexts;
let shown = [];
let selected = 0;

byId("columns").append(...Object.keys(COLUMNS).map((name) => cell("columnheader", name)));
byId("filter").addEventListener("input", applyFilter);
viewport.addEventListener("scroll", drawRows, { passive: true });
viewport.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  select(selected + ARROWS[event.key]);
});

/** Takes the transactions newest first. */
export function showTransactions(transactions) {
  all = transactions;
  searchTexts = undefined;
  byId("filter").value = "";
  applyFilter();
}

/** Selects the newest shown transaction that occurred before this time. */
export function jumpBefore(ms) {
  const time = new Date(ms).toISOString();
  const found = shown.findIndex((row) => row.occurredAt < time);
  const index = found < 0 ? shown.length - 1 : found;
  viewport.scrollTop = index * rowHeight;
  select(index);
}

function applyFilter() {
  const wanted = byId("filter").value.trim().toLowerCase();
  if (wanted) searchTexts ??= all.map(searchText);
  shown = wanted ? all.filter((_, i) => searchTexts[i].includes(wanted)) : all;
  byId("match-count").textContent = wanted ? `${count(shown.length)} of ${count(all.length)}` : "";
  byId("rows").style.height = `${shown.length * rowHeight}px`;
  byId("transactions").ariaRowCount = shown.length;
  select(0);
}

function searchText({ card, recordedAt, amount, attributes = {}, ...fields }) {
  return [money(amount, fields.currency), ...Object.values(fields), ...Object.values(attributes)]
    .join("\n")
    .toLowerCase();
}

function select(index) {
  selected = Math.max(0, Math.min(index, shown.length - 1));
  const top = selected * rowHeight;
  viewport.scrollTop = Math.min(top, Math.max(viewport.scrollTop, top + rowHeight - viewport.clientHeight));
  const row = shown[selected];
  byId("selected").replaceChildren(row ? fieldTable(["Value"], [row]) : element("p", "muted", "None."));
  drawRows();
}

function drawRows() {
  const first = Math.max(0, Math.floor(viewport.scrollTop / rowHeight) - SPARE_ROWS);
  const end = first + Math.ceil(viewport.clientHeight / rowHeight) + 2 * SPARE_ROWS;
  byId("rows").replaceChildren(...shown.slice(first, end).map((row, i) => rowNode(row, first + i)));
}

function rowNode(row, index) {
  const node = element("div", `row ${row.status}`, ...Object.values(COLUMNS).map((text) => cell("gridcell", text(row))));
  node.role = "row";
  node.ariaRowIndex = index + 1;
  node.ariaSelected = index === selected;
  node.style.top = `${index * rowHeight}px`;
  node.addEventListener("click", () => select(index));
  return node;
}

function cell(role, text) {
  const node = element("span", "", text);
  node.role = role;
  return node;
}
