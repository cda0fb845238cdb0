// The picture, with each object's outline.

import { byId, setText, svg, syncChildren } from "./dom.js";
import { on } from "./robot.js";

const view = byId("view");
const canvas = byId("picture").getContext("bitmaprenderer", { alpha: false });
const touch = matchMedia("(pointer: coarse)").matches;

on(["frame"], ({ frame: { picture } }) => {
  view.hidden = !picture;
  byId("nothing").hidden = Boolean(picture);
  if (picture) {
    view.style.setProperty("--aspect", picture.width / picture.height);
    canvas.transferFromImageBitmap(picture);
  }
});

on(["frame", "choosing"], ({ frame, choosing }) => {
  byId("looking").hidden = !(choosing || frame?.looking);
  if (frame) setText(byId("stage-hint"), hint(frame));
});

on(["frame", "matches"], ({ frame, matches }) => {
  if (!frame) return;
  byId("outlines").setAttribute("viewBox", `0 0 ${frame.width} ${frame.height}`);
  // Small things lie on top, so that one inside another can be clicked.
  const things = [...frame.objects].sort((a, b) => sizeClass(b) - sizeClass(a) || a.id.localeCompare(b.id));
  const groups = syncChildren(byId("outlines"), things, makeOutline, ({ id }) => id);
  things.forEach((thing, at) => drawOutline(groups[at], thing, frame.topic, matches?.get(thing.id)));
});

/** Give a coarse size, so that a flickering box does not reorder the outlines at every frame. */
const sizeClass = ({ box: [x0, y0, x1, y1] }) => Math.round(2 * Math.log2((x1 - x0) * (y1 - y0)));

function hint({ picture, objects, problem }) {
  if (problem || !picture) return problem;
  const click = touch ? "Tap" : "Click";
  return objects.length ? `${click} any thing, or drag a box around it.` : `No object found. ${click} it, or drag a box.`;
}

const makeOutline = (thing) =>
  svg("g", { "data-object": thing.id }, svg("polygon", { class: "halo" }), svg("polygon", { class: "edge" }));

function drawOutline(group, { id, outline, clump, box: [x0, y0, x1, y1] }, topic, match = "") {
  const points = (outline.length > 2 ? outline : [x0, y0, x1, y0, x1, y1, x0, y1]).join(" ");
  const classes = [id === topic && "topic", clump && "clump", match].filter(Boolean).join(" ");
  if (group.getAttribute("class") !== classes) group.setAttribute("class", classes);
  if (group.drawn !== points) for (const polygon of group.children) polygon.setAttribute("points", points);
  group.drawn = points;
}
