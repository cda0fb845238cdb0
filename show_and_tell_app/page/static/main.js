import "./colour_map.js";
import "./conversation.js";
import "./find.js";
import "./history.js";
import "./labels.js";
import "./live_view.js";
import "./microphone.js";
import "./nearest.js";
import "./progress.js";
import "./sources.js";
import "./words.js";
import "./work.js";
import { byId, setText } from "./dom.js";
import { connect, on } from "./robot.js";

const MODES = {
  visitor: "Visitor mode: others' lessons are protected",
  answer_only: "Answering only: nothing is learned",
  paused: "Paused",
};

on(["online", "silent", "problem"], ({ online, silent, problem, refused }) => {
  const trouble = refused ? problem : !online ? "Reconnecting…" : silent ? "The robot is not answering" : problem;
  byId("connection").dataset.state = trouble ? "waiting" : "connected";
  setText(byId("connection"), trouble || "Connected");
});

// Pictures that failed to load, as without the key, get another try once the trouble is over.
on(["online", "problem"], ({ online, problem }) => {
  if (!online || problem) return;
  for (const picture of document.images) if (picture.complete && !picture.naturalWidth) picture.src += "";
});

on(["vocabulary"], ({ vocabulary }) => {
  const note = MODES[vocabulary.mode] ?? (vocabulary.kept ? "" : "Nothing is kept");
  byId("mode").hidden = !note;
  setText(byId("mode"), note);
});

connect();
