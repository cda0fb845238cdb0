// Long work, shown in the header: an import, measuring stored pictures, and installing the models.

import { byId, setText } from "./dom.js";
import { action, confirmed, notify } from "./notices.js";
import { on, post, state } from "./robot.js";

let wasInstalling = false;

on(["vocabulary", "importing", "models"], ({ vocabulary, importing, models }) => {
  const jobs = [["Importing lessons", importing], ["Measuring stored pictures", vocabulary?.measuring], [models?.task, models?.steps]];
  const [task, [done, total]] = jobs.find(([, progress]) => progress) ?? ["", []];
  byId("work").hidden = !total;
  byId("install").hidden = !models?.wanted?.length || vocabulary?.mode !== "teach";
  if (!total) return;
  setText(byId("work-text"), `${task}: ${done} of ${total}`);
  byId("work-bar").value = done / total;
});

on(["models"], ({ models: { task, error, ended } }) => {
  byId("restart").hidden = !ended || Boolean(error);
  if (wasInstalling && error) notify(error, true);
  wasInstalling = Boolean(task);
});

byId("install").onclick = action(async () => {
  const { wanted, space } = state.models;
  const question = `Download ${wanted.join("; ")}? They go on the machine that serves this page. It takes minutes, and ${space / 1e9} GB meanwhile.`;
  if (!(await confirmed(question, "Install"))) return;
  wasInstalling = true;
  await post("install_models");
});
