// Hue across and lightness down. Each word's region is named; hatching marks where none applies.

import { byId, html, oneAtATime, percent, svg } from "./dom.js";
import { get, on } from "./robot.js";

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
  const placed = [];
  byId("regions").replaceChildren(...regions.map((region) => label(region, placed, width, height)));
  const shares = regions.map((region) => `${region[0].word} ${percent(region.length / cells.length)}`);
  byId("colour-map").ariaLabel = [...shares, `no word ${percent(unnamed.length / cells.length)}`].join(", ");
});

/** At the region's most central cell that is clear of the labels so far. */
function label(region, placed, width, height) {
  const crowded = (cell) => placed.some(({ x, y }) => y === cell.y && Math.abs(x - cell.x) < 6);
  const cost = (cell) =>
    region.reduce((sum, { x, y }) => sum + Math.hypot(x - cell.x, y - cell.y), crowded(cell) ? 1e6 : 0);
  const cell = region.reduce((best, other) => (cost(other) < cost(best) ? other : best));
  placed.push(cell);
  const tag = html("span", {}, cell.word);
  const across = (cell.x + 0.5) / width;
  const slide = cell.x < 2 ? 10 : cell.x > width - 3 ? 90 : 50;
  Object.assign(tag.style, { left: percent(across), top: percent((cell.y + 0.5) / height), translate: `-${slide}% -50%` });
  return tag;
}
