// For each attribute of the topic: the robot's guesses, and the examples that are most like it.

import { byId, example, html, oneAtATime, percent, syncChildren } from "./dom.js";
import { get, on, state } from "./robot.js";

const GUESSES = 3;
let asked = "";

const topic = () => state.frame?.objects.find(({ id, view }) => id === state.frame.topic && view);

on(["frame", "vocabulary"], () => {
  const question = JSON.stringify([topic()?.view, topic()?.beliefs, state.vocabulary?.revision]);
  if (question !== asked) refresh();
  asked = question;
});

const refresh = oneAtATime(async () => {
  const thing = topic();
  const nearest = thing ? await get("nearest", { view: thing.view }) : {};
  const rows = Object.entries(nearest)
    .filter(([attribute]) => attribute in thing.beliefs)
    .map(([attribute, examples]) => ({ attribute, examples, view: thing.view, ...thing.beliefs[attribute] }));
  byId("no-topic").hidden = rows.length > 0;
  syncChildren(byId("likenesses"), rows, makeRow);
});

function makeRow({ attribute, examples, view, guesses, fits, novelty }) {
  const named = guesses.map(({ word, confidence }, at) => [word, confidence, fits && at === 0]);
  const ranked = fits ? named : [["a new word", novelty, true], ...named];
  return html("div", { class: "likeness" },
    html("div", {}, html("h3", { class: "caption" }, attribute), ranked.slice(0, GUESSES).map(makeGuess)),
    html("div", { class: "neighbours" },
      figure(view, "this one", "The topic"),
      examples.map((near) => figure(near.view, near.words.join(", "), `${near.distance.toFixed(2)} away`)),
      !examples.length && html("p", { class: "hint" }, "No other examples yet")));
}

function makeGuess([word, share, chosen]) {
  const gauge = html("span", { class: "gauge" });
  gauge.style.setProperty("--share", percent(share));
  return html("p", { class: chosen ? "guess chosen" : "guess", title: word },
    html("span", {}, word), gauge, html("span", {}, percent(share)));
}

const figure = (view, caption, title) =>
  html("figure", { title }, example(view), html("figcaption", {}, caption));
