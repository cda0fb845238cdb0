// One word: remove an example, a "not" example or a link, and rename, merge or forget it.

import { byId, counted, example, html, icon, oneAtATime, setText, syncChildren } from "./dom.js";
import { confirmed, notify } from "./notices.js";
import { get, on, post, state } from "./robot.js";

const PAGEFUL = 40;
const dialog = byId("word");
let chosen = null;
let opened = "";
let shown = PAGEFUL;

/** Open a word's editor. The example `view`, if given, comes first and is marked. */
export function editWord({ word, attribute }, view = "") {
  [chosen, opened, shown] = [{ word, attribute }, view, PAGEFUL];
  byId("word-title").textContent = byId("new-name").value = word;
  byId("word-error").textContent = "";
  for (const list of ["examples", "denials"]) byId(list).replaceChildren();
  dialog.showModal();
  refresh();
}

function refresh() {
  const kin = state.vocabulary.words.filter(({ attribute }) => attribute === chosen.attribute);
  const known = kin.find(({ word }) => word === chosen.word);
  if (!known) return dialog.close();
  setText(byId("word-about"), `${counted(known.examples, `${chosen.attribute} example`)}. Remove any that is wrong.`);
  setText(byId("denials-title"), `Not ${chosen.word}`);
  byId("denials-title").hidden = !known.denials;
  byId("more-examples").hidden = Math.max(known.examples, known.denials) <= shown;
  byId("merge").hidden = kin.length < 2;
  const others = kin.filter((other) => other !== known).map(({ word }) => word);
  syncChildren(byId("merge-into"), others, (word) => html("option", { value: word }, word));
  const links = kin.flatMap(({ word, relations }) => relations.map((relation) => ({ word, ...relation })));
  syncChildren(byId("links"), links.filter(({ word, other }) => [word, other].includes(chosen.word)), makeLink);
  loadExamples();
}

const loadExamples = oneAtATime(async () => {
  const asked = chosen;
  const [views, denied] = await Promise.all([get("examples", asked), get("examples", { ...asked, denied: 1 })]);
  if (asked !== chosen) return;
  views.sort((a, b) => (b === opened) - (a === opened));
  syncChildren(byId("examples"), views.slice(0, shown), (view) => makeExample(view, "example"));
  syncChildren(byId("denials"), denied.slice(0, shown), (view) => makeExample(view, "“not” example"));
});

function removeButton(what, remove) {
  const label = `Remove this ${what}`;
  return Object.assign(html("button", { class: "icon", "aria-label": label, title: label }, icon("no")), { onclick: remove });
}

function makeExample(view, kind) {
  const remove = () => edit({ operation: "forget_example", other: view }, `Remove this ${kind} of “${chosen.word}”?`, "Remove", example(view));
  return html("li", { class: view === opened ? "opened" : "" }, example(view, `${kind} of ${chosen.word}`), removeButton(kind, remove));
}

function makeLink({ word, other, same }) {
  const link = `“${word}” ${same ? "means" : "is a kind of"} “${other}”`;
  const remove = () => edit({ operation: "forget_relation", word, other }, `Forget that ${link}?`, "Remove");
  return html("li", {}, html("span", {}, link), removeButton("link", remove));
}

async function edit(change, question, ...confirmation) {
  const asked = { ...chosen, ...change };
  if (question && !(await confirmed(question, ...confirmation))) return;
  byId("word-error").textContent = "";
  // Another tab may have renamed the word meanwhile, which closes this dialog.
  await post("edit", asked).catch(({ message }) => (dialog.open ? setText(byId("word-error"), message) : notify(message, true)));
}

on(["vocabulary"], () => dialog.open && refresh());

byId("close-word").onclick = () => dialog.close();
byId("more-examples").onclick = () => {
  shown += PAGEFUL;
  refresh();
};
byId("rename").onsubmit = (event) => {
  event.preventDefault();
  if (byId("new-name").value === chosen.word) dialog.close();
  else edit({ operation: "rename", other: byId("new-name").value });
};
byId("merge").onsubmit = (event) => {
  event.preventDefault();
  const other = byId("merge-into").value;
  edit({ operation: "merge", other }, `Make every example of “${chosen.word}” an example of “${other}”?`, "Merge");
};
byId("forget").onclick = () =>
  edit({ operation: "forget" }, `Forget “${chosen.word}”? History can restore it for 30 days.`, "Forget");
