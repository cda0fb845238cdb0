// The picture, with each object's outline and words. A click or a dragged box picks the topic.

import { byId, html, percent, setText, svg, syncChildren } from "./dom.js";
import { action } from "./notices.js";
import { on, post, state } from "./robot.js";

const LEAST_DRAG = 10;
const view = byId("view");
const canvas = byId("picture");
const lasso = byId("lasso");
const attend = action((target) => post("attend", target));

on(["frame"], ({ frame }) => {
  const { picture, objects } = frame;
  view.hidden = !picture;
  byId("nothing").hidden = Boolean(picture);
  setText(byId("stage-hint"), hint(frame));
  if (picture) {
    if (canvas.width !== picture.width || canvas.height !== picture.height) {
      Object.assign(canvas, { width: picture.width, height: picture.height });
    }
    canvas.getContext("2d", { alpha: false }).drawImage(picture, 0, 0);
    view.style.setProperty("--aspect", picture.width / picture.height);
    byId("outlines").setAttribute("viewBox", `0 0 ${frame.width} ${frame.height}`);
  }
  const id = (thing) => thing.id;
  const outlines = syncChildren(byId("outlines"), objects, makeOutline, id);
  const tags = syncChildren(byId("tags"), objects.toSorted((a, b) => a.id.localeCompare(b.id)), makeTag, id);
  objects.forEach((thing, at) => {
    drawOutline(outlines[at], thing, frame);
    drawTag(tags.find((tag) => tag.key === thing.id), thing, frame);
  });
});

function hint({ picture, objects, problem }) {
  if (!picture) return problem;
  if (!objects.length) return "No object found. Drag a box around it.";
  return "Click an object to talk about it, or drag a box around a missed one.";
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
  // Above the object, or else below it, and slid sideways so that it never leaves the picture.
  const [x0, y0, x1, y1] = thing.box;
  const above = y0 / frame.height > 0.12;
  const top = above ? y0 / frame.height : Math.min(0.88, y1 / frame.height);
  const middle = (x0 + x1) / 2 / frame.width;
  const width = "min(100cqw, 100cqh * var(--aspect))";
  tag.style.top = `${100 * top}%`;
  tag.style.translate =
    `clamp(0px, ${middle} * ${width} - 50%, ${width} - 100%) ${above ? "calc(-100% - 7px)" : "7px"}`;
}

let press = null;

/** The box from the press to `event`, in shares of the picture. */
function dragged(event) {
  const { left, top, width, height } = view.getBoundingClientRect();
  const span = (ends, start, size) =>
    ends.map((end) => Math.min(1, Math.max(0, (end - start) / size))).sort((a, b) => a - b);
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
