// Every field of a transaction, or of several versions side by side.

import { table } from "./dom.js";
import { money } from "./format.js";

/** Rows on which the versions differ are marked. `recordedAt` is no part of the content. */
export function fieldTable(headings, versions) {
  const columns = versions.map(fieldsOf);
  const names = [...new Set(columns.flatMap((fields) => [...fields.keys()]))];
  const rows = names.map((name) => [name, ...columns.map((fields) => fields.get(name) ?? "")]);
  const node = table(["Field", ...headings], rows);
  node.className = "fields";
  rows.forEach(([name, ...values], i) => {
    node.tBodies[0].rows[i].classList.toggle("differs", name !== "recordedAt" && new Set(values).size > 1);
  });
  return node;
}

function fieldsOf({ attributes = {}, ...fields }) {
  return new Map([
    ...Object.entries({ ...fields, amount: money(fields.amount, fields.currency) }),
    ...Object.entries(attributes).map(([name, value]) => [`attributes.${name}`, value]),
  ]);
}
