// For each attribute of the topic: the robot's guesses, and the examples that are most like it.

import { byId, example, html, oneAtATime, percent, syncChildren } from "./dom.js";
import { get, on, state } from "./robot.js";
import { editWord } from "./word_editor.js";

const GUESSES = 3;
let asked = "";

const topic = () => state.frame?.objects.find(({ id, view }) => id === state.frame.topic && view);

on(["frame", "vocabulary"], () => {
  const question = JSON.stringify([topic()?.view, state.frame?.beliefs, state.vocabulary?.revision]);
  if (question !== asked) refresh();
  asked = question;
});

const refresh = oneAtATime(async () => {
  const [thing, beliefs] = [topic(), state.frame?.beliefs];
  const nearest = thing ? await get("nearest", { view: thing.view }) : {};
  // Traits and names are left out until the robot has a word for them.
  const isAsked = (attribute) => state.vocabulary?.asked.includes(attribute);
  const rows = Object.entries(nearest)
    .filter(([attribute, examples]) => attribute in beliefs && (examples.length || isAsked(attribute)))
    .map(([attribute, examples]) => ({ attribute, examples, view: thing.view, isAsked: isAsked(attribute), ...beliefs[attribute] }));
  byId("no-topic").hidden = rows.length > 0;
  syncChildren(byId("likenesses"), rows, makeRow);
});

function makeRow({ attribute, examples, view, guesses, novelty, isAsked }) {
  const chosen = guesses.filter((guess) => guess.chosen).length;
  const ranked = chosen || !isAsked ? guesses : [{ word: "a new word", confidence: novelty, chosen: true }, ...guesses];
  return html("div", { class: "likeness" },
    html("div", {}, html("h3", { class: "caption" }, attribute), ranked.slice(0, Math.max(GUESSES, chosen)).map(makeGuess)),
    html("div", { class: "neighbours" },
      html("div", { class: "neighbour" }, example(view), "this one"),
      examples.map((near) => makeNeighbour(near, attribute, near.view === view)),
      !examples.length && html("p", { class: "hint" }, "No examples yet")));
}

function makeGuess({ word, confidence, chosen }) {
  const gauge = html("span", { class: "gauge" });
  gauge.style.setProperty("--share", percent(confidence));
  return html("p", { class: chosen ? "guess chosen" : "guess" },
    html("span", {}, word), gauge, html("span", {}, percent(confidence)));
}

function makeNeighbour({ view, words, distance }, attribute, isOwn) {
  const title = isOwn ? "What you said about this one" : `${distance.toFixed(2)} away`;
  const button = html("button", { class: "neighbour", title }, example(view), words.join(", "));
  button.onclick = () => editWord({ word: words[0], attribute }, view);
  return button;
}
