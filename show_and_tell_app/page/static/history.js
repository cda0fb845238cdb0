// The changes to the memory, with undo and redo, and what is forgotten, with restore and purge.

import { byId, html, oneAtATime, syncChildren } from "./dom.js";
import { action, confirmed, notify } from "./notices.js";
import { get, on, post } from "./robot.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const MOST_NAMED = 6;

const refresh = oneAtATime(async () => {
  const { changes, forgotten, ...next } = await get("history");
  byId("no-changes").hidden = changes.length > 0;
  byId("forgotten-title").hidden = byId("changes-title").hidden = !forgotten.length;
  syncChildren(byId("forgotten"), forgotten, makeForgotten);
  syncChildren(byId("changes"), changes, makeChange);
  for (const [operation, change] of Object.entries(next)) {
    const button = byId(operation);
    button.disabled = !change;
    button.title = change?.summary ?? "";
    button.onclick = change && retrace(operation, change);
  }
});

on(["vocabulary", "problem"], refresh);

/** Undo or redo a change by its number, so that it is the one on screen whatever came since. */
const retrace = (operation, { number }) =>
  action(async () => {
    const { summary } = await post("edit", { operation, other: String(number) }).finally(refresh);
    notify(`${operation === "undo" ? "Undid" : "Redid"} ${summary}.`);
  });

const purge = ({ number }, name) =>
  action(async () => {
    if (await confirmed(`Destroy ${name}, and the pictures that nothing else uses? This cannot be undone.`, "Purge")) {
      await post("purge", { number: String(number) });
    }
  });

const button = (text, label, onclick) =>
  Object.assign(html("button", { class: "quiet", "aria-label": `${text} ${label}` }, text), { onclick });

const entry = (text, note) => html("span", {}, html("span", { class: "summary" }, text), html("small", {}, note));

function makeChange(change) {
  const { summary, time, tutor, undone, operation } = change;
  return html("li", { class: undone ? "undone" : "" },
    entry(summary, [when.format(1000 * time), tutor].filter(Boolean).join(" · ")),
    operation !== "purged" && button(undone ? "Redo" : "Undo", summary, retrace(undone ? "redo" : "undo", change)));
}

function makeForgotten(change) {
  const { operation, words, kept_until: until } = change;
  const listed = [...words.slice(0, MOST_NAMED).map((word) => `“${word}”`), ...(words.length > MOST_NAMED ? ["…"] : [])].join(", ");
  const part = { forget_example: "an example of ", forget_relation: "a link of ", restore: "all that a backup replaced" };
  const name = (part[operation] ?? "") + (operation === "restore" ? "" : listed);
  return html("li", {},
    entry(name, `Kept until ${day.format(1000 * until)}`),
    button("Restore", name, retrace("undo", change)),
    button("Purge", name, purge(change, name)));
}
