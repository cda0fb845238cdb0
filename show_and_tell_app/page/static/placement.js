// Where labels go. Rectangles are [left, top, right, bottom], in CSS pixels of the picture.

const GAPS = [2, 16, 34, 60];
const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];
const SPOTS = GAPS.flatMap((gap) => SIDES.map((side) => [...side, gap]));
const MARK_RADIUS = 2;
const GRID = 96;
/** A colour this far from the surface's, in RGB, may belong to a thing that has no outline. */
const UNLIKE_SURFACE = 70;
const MOST_COVERED = 0.1;
const sketch = document.createElement("canvas");

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export const overlaps = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** Small squares that together cover a line. */
export function marksAlong([x, y, u, v]) {
  const steps = Math.ceil(Math.hypot(u - x, v - y) / (2 * MARK_RADIUS)) || 1;
  const points = Array.from({ length: steps + 1 }, (_, step) => [x + ((u - x) * step) / steps, y + ((v - y) * step) / steps]);
  return points.map(([u, v]) => [u - MARK_RADIUS, v - MARK_RADIUS, u + MARK_RADIUS, v + MARK_RADIUS]);
}

/** The first place of this size beside `box` that `isFree`, trying the `spot` of `before` first. */
export function placeBeside(box, [across, down], bounds, isFree, before) {
  const start = (axis, side, gap, size) => {
    const [low, high] = [box[axis], box[axis + 2]];
    const wanted = side > 0 ? high + gap : side < 0 ? low - gap - size : (low + high - size) / 2;
    return clamp(wanted, bounds[axis], bounds[axis + 2] - size);
  };
  for (const spot of before ? [before, ...SPOTS] : SPOTS) {
    const [left, top] = [start(0, spot[0], spot[2], across), start(1, spot[1], spot[2], down)];
    const place = [left, top, left + across, top + down];
    if (isFree(place)) return { place, spot };
  }
  return null;
}

/** A place in the middle of `box`, if it leaves at least `visible` of the box uncovered. */
export function placeOn([x0, y0, x1, y1], [across, down], visible, isFree) {
  const [left, top] = [(x0 + x1 - across) / 2, (y0 + y1 - down) / 2];
  const place = [left, top, left + across, top + down];
  const fits = across < x1 - x0 && down < y1 - y0 && across * down <= (1 - visible) * (x1 - x0) * (y1 - y0);
  return fits && isFree(place) ? { place } : null;
}

/** A function that says whether a place shows only the surface on which the `boxes` lie. */
export function bareSurface(canvas, boxes) {
  const cell = Math.max(canvas.clientWidth, canvas.clientHeight) / GRID;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.max(1, Math.round(size / cell)));
  const context = Object.assign(sketch, { width, height }).getContext("2d", { willReadFrequently: true });
  context.drawImage(canvas, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  const cellsOf = (place) => {
    const [x0, y0, x1, y1] = place.map((at, side) => clamp(Math.round(at / cell), 0, side % 2 ? height : width));
    const cells = [];
    for (let y = y0; y < y1; y++) for (let x = x0; x < x1; x++) cells.push(y * width + x);
    return cells;
  };
  const covered = new Set(boxes.flatMap(cellsOf));
  const around = boxes.flatMap((box) => cellsOf(box.map((at, side) => at + (side < 2 ? -2 : 2) * cell))).filter((at) => !covered.has(at));
  const [red, green, blue] = [0, 1, 2].map((channel) => Uint8Array.from(around, (at) => data[4 * at + channel]).sort()[around.length >> 1]);
  const isUnlike = (at) => Math.hypot(data[4 * at] - red, data[4 * at + 1] - green, data[4 * at + 2] - blue) > UNLIKE_SURFACE;
  return (place) => {
    const cells = cellsOf(place);
    return cells.filter(isUnlike).length <= MOST_COVERED * cells.length;
  };
}
