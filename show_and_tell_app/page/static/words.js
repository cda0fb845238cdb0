// A card for each word, and export and import.

import { byId, counted, example, html, icon, syncChildren } from "./dom.js";
import { action, notify, picksFile } from "./notices.js";
import { download, on, state, uploadFile } from "./robot.js";
import { editWord } from "./word_editor.js";

function makeCard(known) {
  const { word, examples, pictures, relations } = known;
  const card = html("button", { class: "card", "aria-label": `Edit ${word}, ${counted(examples, "example")}` },
    html("span", { class: "name" }, word),
    html("span", { class: "hint" }, String(examples)),
    icon("pencil"),
    relations.map(({ other, same }) =>
      html("span", { class: "hint relation" }, `${same ? "same as" : "a kind of"} ${other}`)),
    html("span", { class: "pictures" }, pictures.map((view) => example(view))));
  card.onclick = () => editWord(known);
  return card;
}

function drawCards() {
  const known = state.vocabulary?.words ?? [];
  const wanted = byId("search").value.trim().toLowerCase();
  const words = known.filter(({ word, attribute }) => word.includes(wanted) || attribute === wanted);
  byId("no-words").hidden = known.length > 0;
  byId("search").hidden = !known.length;
  byId("no-match").hidden = words.length > 0 || !known.length;
  const items = words.flatMap((each, at) => (each.attribute === words[at - 1]?.attribute ? [each] : [each.attribute, each]));
  syncChildren(byId("cards"), items, (item) =>
    typeof item === "string" ? html("h3", { class: "caption" }, item) : makeCard(item));
}

on(["vocabulary"], drawCards);
byId("search").oninput = drawCards;

on(["limits"], ({ limits }) => {
  byId("import").title = `Add the lessons of an export of up to ${limits.import / 1e6} MB`;
});

byId("export").onclick = action(() => download("export", "lessons.jsonl"));
picksFile(byId("import"), byId("import-file"), async (file) => {
  notify(`Importing ${file.name}…`);
  const { added } = await uploadFile("import_lessons", file, state.limits?.import);
  notify(`Imported ${counted(added, "new lesson")}.`);
});
