// The bearer token: asked for when the daemon wants one, and kept for as long as the tab.
import { byId } from "./dom.js";

const KEY = `downrange token ${location.pathname}`;
const dialog = byId("token-dialog", HTMLDialogElement);
const input = byId("token", HTMLInputElement);

/** Storage throws where a browser is set to keep nothing. */
function recall() {
  try {
    return sessionStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

let token = recall();
/** @type {Promise<void> | undefined} */
let asking;

export const currentToken = () => token;

/**
 * Resolves when the dialog closes. Calls that ask at the same time share it.
 * @param {string} note
 */
export function askForToken(note) {
  asking ??= new Promise((resolve) => {
    byId("token-note").textContent = note;
    dialog.addEventListener(
      "close",
      () => {
        asking = undefined;
        resolve();
      },
      { once: true },
    );
    dialog.showModal();
  });
  return asking;
}

byId("token-form").addEventListener("submit", (event) => {
  event.preventDefault();
  token = input.value.trim();
  input.value = "";
  dialog.close();
  try {
    sessionStorage.setItem(KEY, token);
  } catch {
    // It then lasts until the page is loaded again.
  }
});
