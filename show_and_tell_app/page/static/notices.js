// Telling the tutor what happened, and asking before what cannot be undone.

import { byId } from "./dom.js";

const NEWS_MS = 5000;
let fading;

export function notify(text, failed = false) {
  byId("toast").hidden = false;
  byId("toast-text").className = failed ? "error" : "";
  byId("toast-text").textContent = text;
  clearTimeout(fading);
  if (!failed) fading = setTimeout(dismiss, NEWS_MS);
}

function dismiss() {
  byId("toast").hidden = true;
}

/** An event handler that says why it failed, and marks its button as busy meanwhile. */
export const action = (work) => async (event) => {
  const button = event?.currentTarget instanceof HTMLButtonElement ? event.currentTarget : {};
  dismiss();
  button.ariaBusy = "true";
  try {
    await work(event);
  } catch (error) {
    notify(error.message, true);
  }
  button.ariaBusy = "false";
};

export function confirmed(question, verb) {
  const dialog = byId("confirm");
  byId("confirm-text").textContent = question;
  byId("confirm-yes").textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** Make `button` open the file picker `input`. */
export function picksFile(button, input, use) {
  button.onclick = () => input.click();
  input.onchange = action(async () => {
    const [file] = input.files;
    input.value = "";
    if (file) await use(file);
  });
}

byId("close-toast").onclick = dismiss;
