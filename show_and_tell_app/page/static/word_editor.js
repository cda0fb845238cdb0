// One word: remove an example, rename it, merge it into another, or forget it.

import { byId, counted, example, html, icon, oneAtATime, setText, syncChildren } from "./dom.js";
import { confirmed } from "./notices.js";
import { get, on, post, state } from "./robot.js";

const PAGEFUL = 40;
const dialog = byId("word");
let chosen = null;
let shown = PAGEFUL;

export function editWord({ word, attribute }) {
  chosen = { word, attribute };
  shown = PAGEFUL;
  byId("word-title").textContent = byId("new-name").value = word;
  byId("word-error").textContent = "";
  byId("examples").replaceChildren();
  dialog.showModal();
  refresh();
}

function refresh() {
  const kin = state.vocabulary.words.filter(({ attribute }) => attribute === chosen.attribute);
  const known = kin.find(({ word }) => word === chosen.word);
  if (!known) return dialog.close();
  setText(byId("word-about"), `A ${chosen.attribute} word with ${counted(known.examples, "example")}. Remove any that is wrong.`);
  byId("more-examples").hidden = known.examples <= shown;
  byId("merge").hidden = kin.length < 2;
  const others = kin.filter((other) => other !== known).map(({ word }) => word);
  syncChildren(byId("merge-into"), others, (word) => html("option", { value: word }, word));
  loadExamples();
}

const loadExamples = oneAtATime(async () => {
  const asked = chosen;
  const views = await get("examples", asked);
  if (asked === chosen) syncChildren(byId("examples"), views.slice(0, shown), makeExample);
});

function makeExample(view) {
  const remove = html("button", { class: "icon", "aria-label": "Remove this example", title: "Remove this example" }, icon("no"));
  remove.onclick = () => edit("forget_example", view, "Remove this example? This cannot be undone.", "Remove");
  return html("li", {}, example(view, `An example of ${chosen.word}`), remove);
}

async function edit(operation, other, question, verb) {
  if (question && !(await confirmed(question, verb))) return;
  byId("word-error").textContent = "";
  await post("edit", { ...chosen, operation, other }).catch((error) => {
    byId("word-error").textContent = error.message;
  });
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
  else edit("rename", byId("new-name").value);
};
byId("merge").onsubmit = (event) => {
  event.preventDefault();
  const other = byId("merge-into").value;
  edit("merge", other, `Make every example of “${chosen.word}” an example of “${other}”? This cannot be undone.`, "Merge");
};
byId("forget").onclick = () =>
  edit("forget", "", `Forget “${chosen.word}”, and erase the pictures that only it uses? This cannot be undone.`, "Forget");
