// Hue across and lightness down. Each word's region is named; hatching marks where none applies.

import { byId, html, oneAtATime, percent, svg } from "./dom.js";
import { clamp, overlaps } from "./placement.js";
import { get, on } from "./robot.js";

let regionsByWord = [];

on(["vocabulary"], ({ vocabulary }) => {
  byId("map").hidden = !vocabulary.attributes.includes("colour");
  if (!byId("map").hidden) refresh();
});

const refresh = oneAtATime(async () => {
  const rows = await get("colour_map");
  const [width, height] = [rows[0].length, rows.length];
  const cells = rows.flatMap((row, y) => row.map((cell, x) => ({ ...cell, x, y })));
  const unnamed = cells.filter(({ word }) => !word);
  const differs = (cell, other) => other && other.word !== cell.word;
  const borders = cells.map((cell) =>
    (differs(cell, rows[cell.y][cell.x + 1]) || cell.x === 0 ? `M${cell.x + 1} ${cell.y}v1` : "") +
    (differs(cell, rows[cell.y + 1]?.[cell.x]) ? `M${cell.x} ${cell.y + 1}h1` : ""));
  byId("paints").setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("paints").replaceChildren(
    ...cells.map(({ x, y, paint, word, confidence }) =>
      svg("rect", { x, y, width: 1, height: 1, fill: paint },
        svg("title", {}, word ? `${word} ${percent(confidence)}` : "No word"))),
    svg("path", { class: "unnamed", d: unnamed.map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("") }),
    svg("path", { class: "hatching", d: unnamed.map(({ x, y }) => `M${x} ${y + 1}l1 -1`).join("") }),
    svg("path", { class: "border", d: borders.join("") }));

  const words = [...new Set(cells.map(({ word }) => word).filter(Boolean))];
  const regions = words.map((word) => cells.filter((cell) => cell.word === word));
  regionsByWord = regions.sort((a, b) => b.length - a.length).map((region) => fromCentre(region, width, height));
  placeLabels();
  const shares = regions.map((region) => `${region[0].word} ${percent(region.length / cells.length)}`);
  byId("colour-map").ariaLabel = [...shares, `no word ${percent(unnamed.length / cells.length)}`].join(", ");
});

/** Describe a region: its word, and its cells as shares of the map, the most central first. */
function fromCentre(region, width, height) {
  const spread = (cell) => region.reduce((sum, { x, y }) => sum + Math.hypot(x - cell.x, y - cell.y), 0);
  const cells = region.map((cell) => [(cell.x + 0.5) / width, (cell.y + 0.5) / height, spread(cell)]);
  return { word: region[0].word, cells: cells.sort((a, b) => a[2] - b[2]) };
}

/** Place the labels, largest region first. One with no room is named when the pointer is on it. */
function placeLabels() {
  const area = byId("regions");
  const tags = regionsByWord.map(({ word }) => html("span", {}, word));
  area.replaceChildren(...tags);
  const { clientWidth: width, clientHeight: height } = area;
  const sizes = tags.map((tag) => [tag.offsetWidth, tag.offsetHeight]);
  const taken = [];
  regionsByWord.forEach(({ cells }, at) => {
    const [across, down] = sizes[at];
    const place = cells
      .map(([x, y]) => [clamp(x * width - across / 2, 0, width - across), clamp(y * height - down / 2, 0, height - down)])
      .map(([left, top]) => [left, top, left + across + 1, top + down + 1])
      .find((candidate) => !taken.some((other) => overlaps(candidate, other)));
    if (!place) return tags[at].remove();
    taken.push(place);
    tags[at].style.translate = `${place[0]}px ${place[1]}px`;
  });
}

new ResizeObserver(placeLabels).observe(byId("regions"));
