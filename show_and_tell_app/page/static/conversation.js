// The transcript, and the ways to answer.

import { byId, counted, html, icon, setText, syncChildren } from "./dom.js";
import { action, confirmed } from "./notices.js";
import { download, on, post, robotTime, state } from "./robot.js";
import { focusSentence, speak } from "./turns.js";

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
let lastSize;
const size = () => `${talk.clientWidth}×${talk.clientHeight}`;
talk.onscroll = () => {
  if (size() !== lastSize) return; // A resize moved the lines, not the reader.
  const atEnd = talk.scrollHeight - talk.scrollTop - talk.clientHeight < 40;
  following = atEnd || (following && talk.scrollTop >= lastTop);
  lastTop = talk.scrollTop;
};
new ResizeObserver(() => {
  follow();
  [lastTop, lastSize] = [talk.scrollTop, size()];
}).observe(talk);

/** Send a sentence, and keep it on the page until the robot has answered it. */
async function say(text, began = robotTime()) {
  const unsent = html("p", { class: "bubble tutor unsent" }, text);
  byId("unsent").append(unsent);
  following = true;
  follow();
  await speak(began, (query) => post("say", { text }, query)).finally(() => unsent.remove());
}

for (const button of byId("replies").children) {
  button.onclick = action((event) => {
    if (event.detail) focusSentence(); // After a click, a typed space would press the button again.
    return say(button.dataset.say);
  });
}

let typingSince = null;
sentence.oninput = () => (typingSince = sentence.value ? (typingSince ?? robotTime()) : null);

byId("compose").onsubmit = action(async (event) => {
  event.preventDefault();
  const [text, began] = [sentence.value.trim(), typingSince ?? robotTime()];
  [sentence.value, typingSince] = ["", null];
  if (!text) return state.frame?.source === "table" && say("next");
  await say(text, began).catch((error) => {
    sentence.value = [sentence.value, text].filter(Boolean).join(". ");
    typingSince ??= began;
    throw error;
  });
});

on(["online", "silent"], ({ online, silent }) => byId("unsent").classList.toggle("late", silent || !online));

byId("download-transcript").onclick = action(() => download("transcript", "transcript.csv"));
byId("clear-transcript").onclick = action(async () => {
  const question = "Clear the transcript and the progress plot? The robot keeps its words.";
  if (await confirmed(question, "Clear")) await post("clear_transcript");
});

focusSentence();
