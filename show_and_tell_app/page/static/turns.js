// What this tab shows and says, sent in order. A sentence is about what was in view when it began.

import { byId } from "./dom.js";
import { robotTime, update } from "./robot.js";

let queue = Promise.resolve();
let choices = 0;
let chosenAt = -Infinity;

function inTurn(work) {
  queue = queue.catch(() => {}).then(work);
  return queue;
}

/** Change what the robot looks at. A sentence under way in this tab is then about that. */
export function choose(work) {
  const choice = ++choices;
  focusSentence();
  update({ choosing: true });
  return inTurn(work).finally(() => {
    chosenAt = robotTime();
    if (choice === choices) update({ choosing: false });
  });
}

/** `send` gets the query that tells the robot when the sentence began. */
export const speak = (began, send) => inTurn(() => send({ onset: Math.max(began, chosenAt) }));

/** Focus the text box, but not on a phone, whose keyboard would cover the picture. */
export function focusSentence() {
  if (matchMedia("(pointer: fine)").matches) byId("sentence").focus({ preventScroll: true });
}
