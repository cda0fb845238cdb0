// Each object's number and words: in a list under the picture, and on the picture where there is room.
// A label lies on its own object, or on bare surface with a line to it. Neither covers another thing.

import { byId, html, percent, setText, svg, syncChildren } from "./dom.js";
import { pick } from "./picking.js";
import { bareSurface, clamp, marksAlong, overlaps, placeBeside, placeOn } from "./placement.js";
import "./live_view.js"; // It must draw the picture first.
import { on, state } from "./robot.js";

/** With more objects than this, only the topic's label has confidences and open questions. */
const CROWD = 6;
const BADGE = [22, 22];
/** Objects are kept this many pixels clear, so labels need not follow a smaller movement. */
const MARGIN = 3;
/** A line ends this many pixels inside its object, as the outline may be a neighbour's too. */
const TIE_INSET = 12;
/** While things move, the bare surface is looked for only this often. */
const SURVEY_MS = 1000;
const stage = byId("stage");
const view = byId("view");
const numbers = new Map();
let drawnWords = "";
let placedFor = new Map();
let isBare;
let surveyedAt;

/** An object keeps its number for as long as it is in view. */
export const numberOf = (id) => numbers.get(id);

/** Word an object as "red & white mug?", where the robot is not sure of the last. */
export const nameOf = ({ words }) =>
  words.map(({ word, attribute, sure }, at) => `${attribute === words[at - 1]?.attribute ? "& " : ""}${word}${sure ? "" : "?"}`).join(" ");

on(["frame"], ({ frame: { objects, topic, picture } }) => {
  const words = JSON.stringify([topic, Boolean(picture), objects.map((thing) => [thing.id, thing.words, thing.unnamed]).sort()]);
  if (words !== drawnWords) drawWords(objects, topic);
  if (words !== drawnWords || hasMoved()) place();
  drawnWords = words;
});

new ResizeObserver(() => {
  for (const label of byId("labels").children) label.size = null;
  surveyedAt = undefined;
  place();
  revealTopicTag();
}).observe(stage);

function drawWords(objects, topic) {
  surveyedAt = undefined;
  const ids = new Set(objects.map(({ id }) => id));
  for (const id of numbers.keys()) if (!ids.has(id)) numbers.delete(id);
  const used = new Set(numbers.values());
  let free = 1;
  for (const { id } of objects) {
    while (used.has(free)) free++;
    if (!numbers.has(id)) numbers.set(id, free++);
  }
  const listed = [...objects].sort((a, b) => numberOf(a.id) - numberOf(b.id));
  const tags = syncChildren(byId("tags"), listed, make("button", "tag"), ({ id }) => id);
  const labels = syncChildren(byId("labels"), listed, make("div", "label"), ({ id }) => id);
  const topicTextBefore = topicTag()?.textContent;
  listed.forEach((thing, at) => {
    const isTopic = thing.id === topic;
    fill(tags[at], thing, true);
    fill(labels[at], thing, isTopic || objects.length <= CROWD);
    tags[at].ariaPressed = String(isTopic);
    labels[at].classList.toggle("topic", isTopic);
  });
  // A camera's confidences flicker, which must not undo the tutor's own scrolling.
  if (withoutConfidences(topicTag()?.textContent) !== withoutConfidences(topicTextBefore)) revealTopicTag();
}

const topicTag = () => byId("tags").querySelector("[aria-pressed=true]");

const withoutConfidences = (text) => text?.replace(/\d+%/g, "");

/** Scroll the list so that the topic's entry is in the middle, or starts at the left if too long. */
function revealTopicTag() {
  const [list, tag] = [byId("tags"), topicTag()];
  if (tag) list.scrollLeft = tag.offsetLeft - Math.max(0, (list.clientWidth - tag.offsetWidth) / 2);
}

const make = (tag, name) => ({ id }) => {
  const node = html(tag, { class: name, "data-object": id }, html("b", {}, String(numberOf(id))), html("span"));
  if (tag === "button") node.onclick = () => pick({ object: id });
  return node;
};

function fill(node, thing, inFull) {
  const open = thing.view ? thing.unnamed.map((attribute) => `${attribute}?`) : ["looking…"];
  const parts = [...thing.words.map(({ word, confidence }) => `${word} ${percent(confidence)}`), ...open];
  const text = inFull ? parts.join(" · ") : nameOf(thing);
  if (node.lastChild.textContent !== text) node.size = null;
  setText(node.lastChild, text);
}

function boxesOnScreen() {
  const { objects, width } = state.frame;
  const scale = view.clientWidth / width;
  return new Map(objects.map(({ id, box }) => [id, box.map((at, side) => at * scale + (side < 2 ? -MARGIN : MARGIN))]));
}

const hasMoved = () =>
  [...boxesOnScreen()].some(([id, box]) => box.some((at, side) => !(Math.abs(at - placedFor.get(id)?.[side]) < MARGIN)));

/** Place the labels, the topic's first. One with no room shrinks to its number, or is only listed. */
function place() {
  if (!state.frame?.picture || !view.clientWidth) return;
  const { topic, objects, width } = state.frame;
  const labels = [...byId("labels").children].sort((a, b) => (b.key === topic) - (a.key === topic));
  const unmeasured = labels.filter((label) => !label.size);
  for (const label of unmeasured) label.dataset.fit = "whole";
  for (const label of unmeasured) label.size = [label.offsetWidth, label.offsetHeight];
  const [spareX, spareY] = [(stage.clientWidth - view.clientWidth) / 2, (stage.clientHeight - view.clientHeight) / 2];
  const bounds = [-spareX, -spareY, view.clientWidth + spareX, view.clientHeight + spareY];
  placedFor = boxesOnScreen();
  const taken = [...placedFor.values()];
  if (!(performance.now() - surveyedAt < SURVEY_MS)) [isBare, surveyedAt] = [bareSurface(byId("picture"), taken), performance.now()];
  const tieMarks = [];
  const ties = labels.map((label) => {
    const box = placedFor.get(label.key);
    const tieFrom = (place) => tie(place, objects.find(({ id }) => id === label.key), view.clientWidth / width);
    const isClear = (place) => !taken.some((other) => other !== box && overlaps(place, other));
    const meetsTie = (place) => tieMarks.some((mark) => overlaps(place, mark));
    const hasClearTie = (place) => marksAlong(tieFrom(place)).every((mark) => !meetsTie(mark) && (overlaps(mark, box) || isClear(mark)));
    const isFree = (place) => !overlaps(place, box) && isClear(place) && !meetsTie(place) && isBare(place) && hasClearTie(place);
    const fit = (size, visible) => placeBeside(box, size, bounds, isFree, label.spot) ?? placeOn(box, size, visible, isClear);
    const whole = fit(label.size, 0.75);
    const found = whole ?? fit(BADGE, 0.5);
    label.dataset.fit = whole ? "whole" : found ? "number" : "none";
    label.spot = found?.spot;
    if (!found) return "";
    taken.push(found.place);
    label.style.translate = `${found.place[0]}px ${found.place[1]}px`;
    if (!found.spot) return "";
    const line = tieFrom(found.place);
    tieMarks.push(...marksAlong(line));
    return pathWithDot(line);
  });
  byId("ties").replaceChildren(...["halo", "edge"].map((name) => svg("path", { class: name, d: ties.join("") })));
}

/** Make a line from just inside the nearest point of an object's outline to its label. */
function tie([left, top, right, bottom], { outline, box: [x0, y0, x1, y1] }, scale) {
  const corners = outline.length > 2 ? outline : [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
  const points = corners.flatMap(([x, y], at) => [[x, y], corners.at(at - 1).map((end, axis) => (end + [x, y][axis]) / 2)]);
  const lines = points.map(([x, y]) => [x * scale, y * scale]).map(([x, y]) => [x, y, clamp(x, left + 9, right - 9), clamp(y, top + 9, bottom - 9)]);
  const length = ([x, y, u, v]) => Math.hypot(x - u, y - v);
  const [x, y, u, v] = lines.reduce((best, line) => (length(line) < length(best) ? line : best));
  const inwards = [((x0 + x1) / 2) * scale - x, ((y0 + y1) / 2) * scale - y];
  const share = Math.min(0.5, TIE_INSET / Math.hypot(...inwards));
  return [x + share * inwards[0], y + share * inwards[1], u, v];
}

const pathWithDot = ([x, y, u, v]) => `M${u} ${v}L${x} ${y}m-2 0a2 2 0 0 0 4 0a2 2 0 0 0 -4 0`;
