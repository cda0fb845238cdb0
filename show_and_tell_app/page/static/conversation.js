// The transcript, and the ways to answer.

import { byId, counted, html, icon, setText, syncChildren } from "./dom.js";
import { action, confirmed } from "./notices.js";
import { download, on, post, state } from "./robot.js";

const talk = byId("talk");
const sentence = byId("sentence");
let following = true;

function makeLine({ kind, tutor, understood, robot, error }) {
  const spoken = kind === "spoken";
  const notes = [spoken && "Heard by voice", understood].filter(Boolean).join(" · ");
  return html("div", { class: `line ${kind}` },
    tutor && html("p", { class: "bubble tutor" }, spoken && icon("microphone"), tutor),
    notes && html("p", { class: "understood", title: "What the robot understood" }, notes),
    robot && html("p", { class: "bubble robot" }, robot),
    !robot && !tutor && !error && html("p", { class: "hint" }, "The robot has no question about this one."),
    error && !robot.includes(error) && html("p", { class: "error" }, error));
}

on(["transcript", "vocabulary"], ({ transcript, vocabulary }) => {
  if (!transcript) return;
  const { lines, earlier } = transcript;
  byId("welcome").hidden = vocabulary?.words.length !== 0 || lines.some((line) => line.understood);
  byId("earlier").hidden = !earlier;
  setText(byId("earlier"), `The download has ${counted(earlier, "earlier turn")}.`);
  syncChildren(byId("lines"), lines, makeLine);
  follow();
});

function follow() {
  if (following) talk.scrollTop = talk.scrollHeight;
}

let lastTop = 0;
talk.onscroll = () => {
  const atEnd = talk.scrollHeight - talk.scrollTop - talk.clientHeight < 40;
  following = atEnd || (following && talk.scrollTop >= lastTop);
  lastTop = talk.scrollTop;
};
new ResizeObserver(follow).observe(talk);

let saying = Promise.resolve();

/** In the order in which they were said, however fast they come. */
function say(text) {
  following = true;
  saying = saying.catch(() => {}).then(() => post("say", { text }));
  return saying;
}

for (const button of byId("replies").children) button.onclick = action(() => say(button.dataset.say));

byId("compose").onsubmit = action(async (event) => {
  event.preventDefault();
  const text = sentence.value.trim();
  if (!text) return state.frame?.source === "table" && say("next");
  sentence.value = "";
  await say(text).catch((error) => {
    sentence.value ||= text;
    throw error;
  });
});

byId("download-transcript").onclick = action(() => download("transcript", "transcript.csv"));
byId("clear-transcript").onclick = action(async () => {
  const question = "Clear the transcript and the progress plot? The robot keeps its words.";
  if (await confirmed(question, "Clear")) await post("clear_transcript");
});

// On a phone, the keyboard would cover the picture.
if (matchMedia("(pointer: fine)").matches) sentence.focus({ preventScroll: true });
