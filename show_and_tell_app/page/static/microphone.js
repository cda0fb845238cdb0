// Push-to-talk. Hold the button, or tap it to start and again to stop. The robot transcribes.

import { closeDevice, openDevice } from "./devices.js";
import { byId, setText } from "./dom.js";
import { action } from "./notices.js";
import { on, post, robotTime, state, upload } from "./robot.js";
import { speak } from "./turns.js";

const LONGEST_MS = 30_000;
const SHORTEST_HOLD_MS = 400;
const button = byId("microphone");
const report = (text) => setText(byId("hearing"), text);
let stop = null;

on(["overheard"], ({ overheard }) => stop || report(overheard && `Overheard, and not kept: “${overheard}”`));

const toggle = action(async () => {
  if (stop) return stop();
  const stopped = new Promise((resolve) => (stop = resolve));
  let heard = null;
  try {
    report("Getting ready…");
    const began = robotTime();
    // The recogniser may take seconds to load, so recording does not wait for it.
    const ready = post("listen");
    const recording = record(Promise.race([stopped, ready.then(() => stopped, () => {})]));
    await Promise.allSettled([ready, recording.then(() => report("Working out what you said…"))]);
    await ready;
    const pcm = (await recording).size ? await toPcm(await recording) : null;
    heard = pcm ? (await speak(began, (query) => upload("clip", pcm, query))).heard : "";
  } finally {
    stop = null;
    report(heard === "" ? "The robot heard no speech." : "");
  }
});

async function record(stopped) {
  const stream = await openDevice("microphone", { audio: true });
  const recorder = new MediaRecorder(stream);
  const recording = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  recorder.start();
  button.ariaPressed = "true";
  report("Listening… let go, or press again, when you have finished.");
  await Promise.race([stopped, new Promise((resolve) => setTimeout(resolve, LONGEST_MS))]);
  recorder.stop();
  closeDevice(stream);
  button.ariaPressed = "false";
  return recording;
}

async function toPcm(recording) {
  const context = new OfflineAudioContext(1, 1, state.limits.rate);
  const sound = await context.decodeAudioData(await recording.arrayBuffer()).catch(() => null);
  const levels = sound?.getChannelData(0) ?? [0];
  return Int16Array.from(levels, (level) => 32767 * Math.max(-1, Math.min(1, level)));
}

let pressedAt = null;

function press(event) {
  pressedAt = event.timeStamp;
  toggle();
}

function release(event) {
  if (pressedAt !== null && event.timeStamp - pressedAt > SHORTEST_HOLD_MS) stop?.();
  pressedAt = null;
}

const activates = (event) => event.key === " " || event.key === "Enter";

button.onpointerdown = (event) => {
  if (event.button) return;
  button.setPointerCapture(event.pointerId);
  press(event);
};
button.onpointerup = button.onpointercancel = release;
button.oncontextmenu = (event) => event.preventDefault();
button.onkeydown = button.onkeyup = (event) => {
  if (!activates(event)) return;
  event.preventDefault();
  if (event.type === "keyup") release(event);
  else if (!event.repeat) press(event);
};
// A screen reader's click comes with no press.
button.onclick = (event) => event.detail === 0 && toggle();
