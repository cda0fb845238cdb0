// Choosing what the robot looks at: the table, its own camera, this webcam, or a photo.

import { closeDevice, openDevice } from "./devices.js";
import { byId, setText } from "./dom.js";
import { action, notify, picksFile } from "./notices.js";
import { on, post, state, upload, uploadFile } from "./robot.js";
import { choose, focusSentence } from "./turns.js";

const WEBCAM = { video: { width: 640, height: 480, facingMode: "environment" } };
const FRAME_MS = 50;
const CAMERA_WAIT_MS = 4000;
let webcam = null;

on(["frame"], ({ frame }) => {
  for (const button of byId("sources").children) {
    button.ariaPressed = String(Boolean(frame.picture) && button.dataset.source === frame.source);
  }
});

on(["limits"], ({ limits }) => {
  setText(byId("use-table").lastChild, limits.folder ? "Folder" : "Table");
  byId("several").hidden = limits.folder;
  byId("use-photo").title = `Choose, drop or paste a photo of up to ${limits.photo / 1e6} MB`;
});

const unlessInUse = (work) => action((event) => event.currentTarget.ariaPressed !== "true" && work());

byId("next").onclick = action(() => choose(() => post("next")));
byId("use-table").onclick = unlessInUse(() => choose(() => post("next")));
byId("several").onclick = action(() => choose(() => post("several")));

let cameraCheck;
byId("use-camera").onclick = unlessInUse(async () => {
  await choose(() => post("camera"));
  clearTimeout(cameraCheck);
  cameraCheck = setTimeout(() => notify("No frames are coming from the robot's camera.", true), CAMERA_WAIT_MS);
});
on(["frame"], ({ frame }) => frame.picture && frame.source !== "webcam" && clearTimeout(cameraCheck));

byId("use-webcam").onclick = action(async () => {
  if (webcam) return stopWebcam();
  const stream = await openDevice("webcam", WEBCAM);
  stopWebcam();
  webcam = stream;
  focusSentence();
  byId("use-webcam").title = "Press again to turn the webcam off";
  sendFrames(stream)
    .catch((error) => notify(`The webcam is off. ${error.message}`, true))
    .finally(() => stream === webcam && stopWebcam());
});

function stopWebcam() {
  closeDevice(webcam);
  webcam = null;
  byId("use-webcam").title = "";
}

/** Send the webcam's frames one at a time, until something else is chosen in any tab. */
async function sendFrames(stream) {
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true, playsInline: true });
  const canvas = document.createElement("canvas");
  await video.play();
  const { ticket } = await post("webcam");
  for (let wanted = true; wanted && stream.active; ) {
    const pause = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d").drawImage(video, 0, 0);
    // toBlob waits for the browser to be idle, which a live view seldom is.
    const encoded = atob(canvas.toDataURL("image/jpeg", 0.9).split(",")[1]);
    const jpeg = new Uint8Array(encoded.length);
    for (let at = 0; at < jpeg.length; at++) jpeg[at] = encoded.charCodeAt(at);
    ({ wanted } = await upload("frame", jpeg, { ticket }));
    await pause;
  }
}

const showPhoto = (file) => choose(() => uploadFile("photo", file, state.limits?.photo));
picksFile(byId("use-photo"), byId("photo-file"), showPhoto);

function receive(event, transfer) {
  document.body.classList.remove("dropping");
  const [file] = transfer.files;
  if (!file) return;
  event.preventDefault();
  action(() => showPhoto(file))();
}

document.ondrop = (event) => receive(event, event.dataTransfer);
document.onpaste = (event) => receive(event, event.clipboardData);
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondragover = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
};
