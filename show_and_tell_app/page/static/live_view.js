// The picture, with each object's outline and words. A click or a dragged box picks the topic.

import { byId, html, percent, setText, svg, syncChildren } from "./dom.js";
import { action } from "./notices.js";
import { on, post, state } from "./robot.js";

const LEAST_DRAG = 10;
const TAG_GAP = 7;
const view = byId("view");
const canvas = byId("picture").getContext("bitmaprenderer", { alpha: false });
const lasso = byId("lasso");
const attend = action((target) => post("attend", target));
let drawnOverlay = "";

on(["frame"], ({ frame }) => {
  const { picture, objects } = frame;
  view.hidden = !picture;
  byId("nothing").hidden = Boolean(picture);
  setText(byId("stage-hint"), hint(frame));
  if (picture) {
    view.style.setProperty("--aspect", picture.width / picture.height);
    canvas.transferFromImageBitmap(picture);
  }
  const overlay = JSON.stringify([objects, frame.topic, frame.width, frame.height]);
  if (overlay !== drawnOverlay) drawOverlay(frame);
  drawnOverlay = overlay;
});

function drawOverlay(frame) {
  const { objects, width, height } = frame;
  byId("outlines").setAttribute("viewBox", `0 0 ${width} ${height}`);
  const id = (thing) => thing.id;
  const outlines = syncChildren(byId("outlines"), objects, makeOutline, id);
  objects.forEach((thing, at) => drawOutline(outlines[at], thing, frame));
  // In an order that does not change with prominence, since a button that moves loses the focus.
  const steady = [...objects].sort((a, b) => a.id.localeCompare(b.id));
  const tags = syncChildren(byId("tags"), steady, makeTag, id);
  steady.forEach((thing, at) => drawTag(tags[at], thing, frame));
  placeTags();
}

function hint({ picture, objects, problem }) {
  if (!picture) return problem;
  if (!objects.length) return "No object found. Drag a box around it.";
  return "Click an object to talk about it. Missed one? Drag a box.";
}

const makeOutline = (thing) =>
  svg("g", { "data-object": thing.id }, svg("polygon", { class: "halo" }), svg("polygon", { class: "edge" }));

function drawOutline(group, { id, outline, box: [x0, y0, x1, y1] }, frame) {
  const points = outline.length > 2 ? outline : [x0, y0, x1, y0, x1, y1, x0, y1];
  group.classList.toggle("topic", id === frame.topic);
  for (const polygon of group.children) polygon.setAttribute("points", points.join(" "));
}

function makeTag(thing) {
  const tag = html("button", { class: "tag" });
  tag.onclick = () => attend({ object: thing.id });
  return tag;
}

function drawTag(tag, thing, frame) {
  const beliefs = Object.entries(thing.beliefs);
  const parts = beliefs.map(([attribute, { fits, guesses: [best] }]) =>
    fits ? [best.word, percent(best.confidence), attribute] : [`${attribute}?`]);
  syncChildren(tag, parts.length ? parts : [["looking…"]], ([word, share]) =>
    html("span", {}, word, share && html("small", {}, ` ${share}`)));
  tag.ariaPressed = String(thing.id === frame.topic);
}

/** Each goes above or below its object, wherever it hides less. The topic's chooses first. */
function placeTags() {
  if (!state.frame?.picture) return;
  const { objects, topic, width } = state.frame;
  const { clientWidth, clientHeight } = view;
  const boxes = new Map(objects.map(({ id, box }) => [id, box.map((at) => (at * clientWidth) / width)]));
  const tags = [...byId("tags").children].sort((a, b) => (b.key === topic) - (a.key === topic));
  const taken = [...boxes.values()];
  const hidden = (place) => taken.reduce((sum, other) => sum + overlap(place, other), 0);
  const places = tags.map(({ key, offsetWidth: across, offsetHeight: down }) => {
    const [x0, y0, x1, y1] = boxes.get(key);
    const left = clamp((x0 + x1 - across) / 2, clientWidth - across);
    const [above, below] = [y0 - TAG_GAP - down, y1 + TAG_GAP]
      .map((top) => clamp(top, clientHeight - down))
      .map((top) => [left, top, left + across, top + down]);
    taken.push(hidden(above) <= hidden(below) + 0.05 * across * down ? above : below);
    return taken.at(-1);
  });
  tags.forEach((tag, at) => (tag.style.translate = `${Math.round(places[at][0])}px ${Math.round(places[at][1])}px`));
}

const clamp = (value, most) => Math.max(0, Math.min(most, value));

const overlap = (a, b) =>
  Math.max(0, Math.min(a[2], b[2]) - Math.max(a[0], b[0])) * Math.max(0, Math.min(a[3], b[3]) - Math.max(a[1], b[1]));

new ResizeObserver(placeTags).observe(view);

let press = null;

/** The box from the press to `event`, in shares of the picture. */
function dragged(event) {
  const { left, top, width, height } = view.getBoundingClientRect();
  const span = (ends, start, size) =>
    ends.map((end) => clamp((end - start) / size, 1)).sort((a, b) => a - b);
  const [x0, x1] = span([press.clientX, event.clientX], left, width);
  const [y0, y1] = span([press.clientY, event.clientY], top, height);
  return { x0, y0, x1, y1, large: (x1 - x0) * width > LEAST_DRAG && (y1 - y0) * height > LEAST_DRAG };
}

view.onpointerdown = (event) => {
  if (event.button || event.target.closest(".tag")) return;
  const { clientX, clientY } = event;
  press = { clientX, clientY, object: event.target.closest("[data-object]")?.dataset.object };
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
  if (large) attend({ box: [x0 * width, y0 * height, x1 * width, y1 * height].map(Math.round) });
  else if (press.object) attend({ object: press.object });
  view.onpointercancel();
};

view.onpointercancel = () => {
  press = null;
  lasso.hidden = true;
};
