// Building the page. Text only ever goes in as text nodes, so a taught word cannot be markup.

import { address } from "./address.js";

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) => svg("svg", {}, svg("use", { href: `icons.svg#${name}` }));

export const example = (view, alt = "") =>
  html("img", { class: "example", loading: "lazy", alt, src: address("api/picture", { view }) });

export const percent = (share) => `${Math.round(100 * share)}%`;

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Give `parent` a child for each item. Those whose key is the same stay, and so keep the focus. */
export function syncChildren(parent, items, make, keyOf = JSON.stringify) {
  const keys = items.map((item) => keyOf(item));
  const wanted = new Set(keys);
  for (const node of [...parent.children]) if (!wanted.delete(node.key)) node.remove();
  const kept = new Map([...parent.children].map((node) => [node.key, node]));
  return items.map((item, at) => {
    const node = kept.get(keys[at]) ?? Object.assign(make(item), { key: keys[at] });
    if (parent.children[at] !== node) parent.insertBefore(node, parent.children[at] ?? null);
    return node;
  });
}

/** Wrap `work` so that calls made while it runs become one more run afterwards. */
export function oneAtATime(work) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    while (again) {
      again = false;
      // The header already says when the robot is out of reach, and the next change tries again.
      await work().catch(console.warn);
    }
    running = false;
  };
}
