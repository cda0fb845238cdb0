// How often the robot has guessed right, against the tutor's effort.

import { byId, percent, setText, svg } from "./dom.js";
import { on, state } from "./robot.js";

const MARGIN = { left: 38, right: 12, top: 22, bottom: 34 };

function draw() {
  if (!state.progress) return;
  const { points, effort, right, guesses, averaged } = state.progress;
  const { clientWidth: width, clientHeight: height } = byId("plot-area");
  const step = roundStep(Math.max(20, effort) / 4);
  const steps = Math.ceil(Math.max(20, effort) / step);
  const x = (spent) => MARGIN.left + (spent / step / steps) * (width - MARGIN.left - MARGIN.right);
  const y = (share) => MARGIN.top + (1 - share) * (height - MARGIN.top - MARGIN.bottom);
  const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);
  const marks = [
    text(0, 9, "start", `Right, of the last ${averaged} guesses that you checked`),
    text(x((step * steps) / 2), height - 3, "middle", "Your effort: a word is 5, a yes or no is ½"),
    ...[0, 0.5, 1].flatMap((share) => [
      svg("path", { class: "grid", d: `M${x(0)} ${y(share)}H${x(step * steps)}` }),
      text(x(0) - 6, y(share) + 4, "end", percent(share)),
    ]),
    ...Array.from({ length: steps + 1 }, (_, at) => text(x(at * step), y(0) + 15, "middle", String(at * step))),
  ];
  if (points.length) {
    const curve = points.map(([spent, share]) => `${x(spent)} ${y(share)}`).join("L");
    const [spent, share] = points.at(-1);
    marks.push(
      svg("path", { class: "area", d: `M${x(points[0][0])} ${y(0)}L${curve}V${y(0)}z` }),
      svg("path", { class: "curve", d: `M${curve}` }),
      svg("circle", { cx: x(spent), cy: y(share), r: 5 }));
  }
  byId("plot").replaceChildren(...marks);
  setText(byId("score"), guesses ? `${right} of ${guesses} right, for ${+effort.toFixed(1)} effort` : "No guesses yet");
}

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].find((factor) => factor * power >= least) * power;
}

on(["progress"], draw);
new ResizeObserver(draw).observe(byId("plot-area"));
