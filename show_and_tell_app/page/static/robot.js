// The connection: state and frames arrive on a WebSocket, and requests go by HTTP.

import { address } from "./address.js";
import { html } from "./dom.js";

const RETRY_MS = 700;
/** The robot sends its clock every second, so this much silence means that it has stopped. */
const SILENCE_MS = 3000;

/** The newest of each thing that the robot has posted, with `frame`, `online` and `silent`. */
export const state = {};
const listeners = [];
let clockOffset = -Infinity;
let silence;

export function on(keys, listener) {
  listeners.push({ keys, listener });
}

export function update(changes) {
  Object.assign(state, changes);
  for (const { keys, listener } of listeners) if (keys.some((key) => key in changes)) listener(state);
}

/** Now, in seconds on the robot's clock. */
export const robotTime = () => clockOffset + performance.now() / 1000;

function receive({ clock, ...changes }) {
  // A message that was held up must not set the clock back; only slow drift may.
  clockOffset = Math.max(clock - performance.now() / 1000, clockOffset - 0.001);
  clearTimeout(silence);
  silence = setTimeout(() => update({ silent: true }), SILENCE_MS);
  update(state.online && !state.silent ? changes : { ...changes, online: true, silent: false });
}

export function connect() {
  const socket = new WebSocket(address("feed").replace(/^http/, "ws"));
  let drawing = Promise.resolve();
  clockOffset = -Infinity;
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") return receive(JSON.parse(data));
    drawing = drawing.then(() => draw(data)).catch(console.error).then(() => {
      if (socket.readyState === WebSocket.OPEN) socket.send("drawn");
    });
  };
  socket.onclose = async () => {
    update({ online: false });
    // Browsers wait ever longer before each new WebSocket after a failed one, but not for fetch.
    let response;
    while (!response?.ok) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      response = await fetch(address("api/ping")).catch(() => null);
      if (response?.status === 403) update({ online: false, problem: await response.text(), refused: true });
    }
    state.refused = false;
    connect();
  };
}

/** Read a frame: a line of JSON, and then a JPEG if there is a picture. */
async function draw(packet) {
  const bytes = new Uint8Array(packet);
  const split = bytes.indexOf(10);
  const scene = JSON.parse(new TextDecoder().decode(bytes.subarray(0, split)));
  const jpeg = bytes.subarray(split + 1);
  const picture = jpeg.length ? await createImageBitmap(new Blob([jpeg])) : null;
  update({ frame: { ...scene, picture } });
}

async function request(name, query, options) {
  const response = await fetch(address(`api/${name}`, query), options).catch(() => {
    throw new Error("The robot is out of reach.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const get = async (name, query = {}) => (await request(name, query)).json();

export const post = (name, body = {}, query = {}) => upload(name, JSON.stringify(body), query);

export const upload = async (name, body, query = {}) =>
  (await request(name, query, { method: "POST", body })).json();

/** Check a file's size first: a browser refused in mid-upload reports only a lost connection. */
export function uploadFile(name, file, limit) {
  if (file.size > limit) throw new Error(`${file.name} is over the limit of ${limit / 1e6} MB.`);
  return upload(name, file, { name: file.name });
}

export async function download(name, fileName) {
  const href = URL.createObjectURL(await (await request(name, {})).blob());
  html("a", { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
