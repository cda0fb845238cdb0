// Choosing the topic in the picture: a click on any thing, or a box dragged around it.

import { byId } from "./dom.js";
import { action } from "./notices.js";
import { clamp } from "./placement.js";
import { post, state } from "./robot.js";
import { choose } from "./turns.js";

const LEAST_DRAG = 10;
const view = byId("view");
const lasso = byId("lasso");

export const pick = action((target) => choose(() => post("attend", target)));

let press = null;

/** The box from the press to `event`, in shares of the picture. */
function dragged(event) {
  const { left, top, width, height } = view.getBoundingClientRect();
  const span = (ends, start, size) =>
    ends.map((end) => clamp((end - start) / size, 0, 1)).sort((a, b) => a - b);
  const [x0, x1] = span([press.clientX, event.clientX], left, width);
  const [y0, y1] = span([press.clientY, event.clientY], top, height);
  return { x0, y0, x1, y1, large: (x1 - x0) * width > LEAST_DRAG && (y1 - y0) * height > LEAST_DRAG };
}

view.onpointerdown = (event) => {
  if (event.button) return;
  const { clientX, clientY } = event;
  // An outline that may hold several things does not say which was meant.
  press = { clientX, clientY, object: event.target.closest("[data-object]:not(.clump)")?.dataset.object };
  event.preventDefault();
  view.setPointerCapture(event.pointerId);
};

view.onpointermove = (event) => {
  if (!press) return;
  const { x0, y0, x1, y1, large } = dragged(event);
  lasso.hidden = !large;
  lasso.style.inset = [y0, 1 - x1, 1 - y1, x0].map((share) => `${100 * share}%`).join(" ");
};

view.onpointerup = (event) => {
  if (!press) return;
  const { x0, y0, x1, y1, large } = dragged(event);
  const { width, height } = state.frame;
  const [x, y] = [[x0 + x1, width], [y0 + y1, height]].map(([ends, size]) => Math.min(size - 1, Math.floor((ends / 2) * size)));
  if (large) pick({ box: [x0 * width, y0 * height, x1 * width, y1 * height].map(Math.round) });
  else pick(press.object ? { object: press.object } : { box: [x, y, x + 1, y + 1] });
  view.onpointercancel();
};

view.onpointercancel = () => {
  press = null;
  lasso.hidden = true;
};
