// The tabs, the single-key shortcuts, and the dialog that lists them.
import { byId } from "./dom.js";
import { askForToken } from "./token.js";

/** @param {(panel: string) => void} opened */
export function setUpTabs(opened) {
  const tabs = [...document.querySelectorAll("button")].filter(({ role }) => role === "tab");
  const panelOf = (/** @type {Element} */ tab) => tab.getAttribute("aria-controls") ?? "";
  /** @param {HTMLElement} chosen */
  const choose = (chosen) => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(panelOf(tab)).hidden = tab !== chosen;
    }
    opened(panelOf(chosen));
  };
  for (const [i, tab] of tabs.entries()) {
    tab.addEventListener("click", () => choose(tab));
    tab.addEventListener("keydown", ({ key }) => {
      const to = { ArrowLeft: i - 1, ArrowRight: (i + 1) % tabs.length, Home: 0, End: -1 }[key];
      const next = to === undefined ? undefined : tabs.at(to);
      next?.focus();
      next?.click();
    });
  }
  choose(tabs[0]);
}

/** A button names its key in `aria-keyshortcuts`. */
export function setUpShortcuts() {
  document.addEventListener("keydown", (event) => {
    // A list or a number has no use for these letters.
    const isTyping =
      event.target instanceof Element &&
      event.target.closest("dialog, input:not([type=range], [type=checkbox], [type=number])");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const button = [...document.querySelectorAll("button")].find(
      (each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === event.key.toLowerCase(),
    );
    if (button) event.preventDefault();
    button?.click();
  });
  const dialog = byId("keys-dialog", HTMLDialogElement);
  byId("show-keys").addEventListener("click", () => dialog.showModal());
  byId("close-keys").addEventListener("click", () => dialog.close());
  byId("change-token").addEventListener("click", () => {
    dialog.close();
    void askForToken("");
  });
}
