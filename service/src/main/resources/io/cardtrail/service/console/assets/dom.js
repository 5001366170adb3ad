// Everything on the page is built here, from nodes and text. No string is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function button(label, onClick) {
  const node = element("button", "", label);
  node.addEventListener("click", onClick);
  return node;
}

/** Cells from the column `firstNumber` on are set flush right. */
export function table(headings, rows, firstNumber = Infinity) {
  const line = (tag, cells) =>
    element("tr", "", ...cells.map((cell, i) => element(tag, i >= firstNumber ? "number" : "", cell)));
  return element(
    "table",
    "",
    element("thead", "", line("th", headings)),
    element("tbody", "", ...rows.map((cells) => line("td", cells))),
  );
}

export const colourKey = (tone, label) => element("span", `mode ${tone}`, element("i", "swatch"), label);

export const modeLabel = (mode) => colourKey(mode, mode);

/** Shows a message, or hides its element when there is none. */
export function say(id, message) {
  const node = byId(id);
  node.hidden = !message;
  if (node.textContent !== message) node.textContent = message;
}

/** Leaves unchanged content alone, so that a refresh does not take the reader's selection. */
export function update(id, ...children) {
  const node = byId(id);
  const same =
    node.childNodes.length === children.length &&
    children.every((child, i) => child.isEqualNode(node.childNodes[i]));
  if (!same) node.replaceChildren(...children);
}
