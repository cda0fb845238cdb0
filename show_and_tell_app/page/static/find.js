// Trying `find`: the match for a phrase, its rivals, or why there is none.

import { byId, example, html, percent } from "./dom.js";
import { nameOf, numberOf } from "./labels.js";
import { action } from "./notices.js";
import { pick } from "./picking.js";
import { on, post, state, update } from "./robot.js";

const STATUSES = {
  found: ["Found.", "One object fits."],
  ambiguous: ["Ambiguous.", "Several objects fit."],
  unsure: ["Unsure.", "Something may fit, but not well enough to act on."],
  absent: ["Absent.", "Nothing in view fits."],
  not_understood: ["Not understood.", "Part of the phrase could not be read."],
  unknown_word: ["Unknown word.", "Teach it first."],
  no_fresh_frame: ["No fresh frame.", "The robot sees nothing just now."],
};
let answeredFor = "";

const circumstances = () => JSON.stringify([state.vocabulary?.revision, state.frame?.objects.map(({ id }) => id).sort()]);

byId("find-form").onsubmit = action(async (event) => {
  event.preventDefault();
  const { status, reason, unknown_words: unknown, matches } = await post("find", { phrase: byId("phrase").value });
  const [title, meaning] = STATUSES[status];
  const why = unknown.length ? `The robot has not been taught “${unknown.join("”, “")}”.` : reason || meaning;
  const kinds = new Map(matches.map(({ id }, at) => [id, status === "found" && !at ? "match" : "rival"]));
  answeredFor = circumstances();
  byId("finding").dataset.status = status;
  byId("finding").replaceChildren(html("b", {}, title), ` ${why}`);
  byId("matches").replaceChildren(...matches.flatMap((match) => makeMatch(match, kinds.get(match.id))));
  update({ matches: kinds });
});

function makeMatch({ id, confidence }, kind) {
  const thing = state.frame?.objects.find((other) => other.id === id);
  if (!thing?.view) return [];
  const button = html("button", { class: kind }, example(thing.view), html("b", {}, String(numberOf(id))), `${nameOf(thing)} ${percent(confidence)}`);
  button.onclick = () => pick({ object: id });
  return button;
}

// An answer is taken down once the words or the objects have changed, as it may no longer hold.
on(["frame", "vocabulary"], () => {
  if (!answeredFor || answeredFor === circumstances()) return;
  answeredFor = "";
  for (const id of ["finding", "matches"]) byId(id).replaceChildren();
  update({ matches: null });
});
