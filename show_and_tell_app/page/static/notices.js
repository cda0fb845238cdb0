// Telling the tutor what happened, and guarding against slips of the hand.

import { byId } from "./dom.js";
import { on } from "./robot.js";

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

// Whatever went wrong while the robot was out of reach is over once it is back.
on(["online"], ({ online }) => online && dismiss());

/** An event handler that says why it failed. Its button is busy meanwhile, and ignores clicks. */
export const action = (work) => async (event) => {
  const button = event?.currentTarget instanceof HTMLButtonElement ? event.currentTarget : {};
  if (button.ariaBusy === "true") return;
  dismiss();
  button.ariaBusy = "true";
  try {
    await work(event);
  } catch (error) {
    notify(error.message, true);
  }
  button.ariaBusy = "false";
};

// The second click of a double-click would act on whatever the first had brought up.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

export function confirmed(question, verb, picture) {
  const dialog = byId("confirm");
  byId("confirm-text").textContent = question;
  byId("confirm-yes").textContent = verb;
  byId("confirm-picture").replaceChildren(picture ?? "");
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
