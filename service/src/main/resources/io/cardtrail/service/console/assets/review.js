// Conflicts and dead letters, and what an operator can do about each.

import { get, path, request } from "./api.js";
import { button, byId, element } from "./dom.js";
import { fieldTable } from "./fields.js";
import { dateTime, loadCurrencies } from "./format.js";

const PAGE_ITEMS = 50;

const CONFLICTS = {
  id: "conflicts",
  items: (page) => page.conflicts,
  title: ({ card, id }) => `${id} of ${card}`,
  content: ({ kept, setAside }) => [fieldTable(["Kept", ...setAside.map(() => "Set aside")], [kept, ...setAside])],
  actions: ({ card, id }) => [
    { label: "Acknowledge", method: "POST", target: path`v1/cards/${card}/conflicts/${id}/acknowledgement` },
  ],
};

const DEAD_LETTERS = {
  id: "dead-letters",
  items: (page) => page.deadLetters,
  title: ({ transaction }) => `${transaction.id} of ${transaction.card}`,
  content: ({ transaction, reason, failedAt }) => [
    element("p", "", `${dateTime(failedAt)}: ${reason}`),
    fieldTable(["Value"], [transaction]),
  ],
  actions: ({ number }) => [
    { label: "Retry", method: "POST", target: path`v1/dead-letters/${number}/retry` },
    {
      label: "Discard",
      method: "DELETE",
      target: path`v1/dead-letters/${number}`,
      warning: "Discard this write for good? Its sender was told that it would be stored.",
    },
  ],
};

byId("refresh-review").addEventListener("click", showReview);

export function showReview() {
  showPage(CONFLICTS);
  showPage(DEAD_LETTERS);
}

async function showPage(list, cursor) {
  try {
    const [page] = await Promise.all([
      get(`v1/${list.id}`, { query: { cursor, limit: PAGE_ITEMS } }),
      loadCurrencies(),
    ]);
    const nodes = list.items(page).map((item) => itemNode(list, item, () => showPage(list, cursor)));
    if (nodes.length === 0) nodes.push(element("p", "", cursor ? "No more." : "None."));
    if (page.next) nodes.push(element("p", "", button("Next page", () => showPage(list, page.next))));
    byId(list.id).replaceChildren(...nodes);
  } catch (error) {
    byId(list.id).replaceChildren(problem(error));
  }
}

function itemNode(list, item, reload) {
  const outcome = element("div", "");
  const buttons = list.actions(item).map(({ label, method, target, warning }) =>
    button(label, () => {
      if (warning && !confirm(warning)) return;
      request(method, target).then(reload, (error) => outcome.replaceChildren(problem(error)));
    }),
  );
  const heading = element("div", "heading", element("h3", "", list.title(item)), element("div", "controls", ...buttons));
  return element("article", "", heading, outcome, ...list.content(item));
}

function problem(error) {
  const node = element("p", "problem", error.message);
  node.role = "alert";
  return node;
}
