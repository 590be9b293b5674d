// The fields on show in the Tune panel: replacing them under the user's hands, and marking faults.
import { byId, el } from "./dom.js";
import { isWithin } from "./edits.js";

const FOCUSABLE = "input, select, summary, button";

const parts = () => [...byId("fields").querySelectorAll("[data-pointer]")];
/** @param {Element | null | undefined} part */
const pointerAt = (part) => part?.getAttribute("data-pointer") ?? "";
/** @param {Element | undefined} part */
const controlsOf = (part) =>
  [...(part?.querySelectorAll(FOCUSABLE) ?? [])].filter((each) => each instanceof HTMLElement);

/**
 * The innermost field, block or list that holds what the pointer names.
 * @param {string} pointer
 */
export const partAt = (pointer) => parts().findLast((part) => isWithin(pointer, pointerAt(part)));

/** @param {Element} part */
function unfold(part) {
  for (let at = part.closest("details"); at; at = at.parentElement?.closest("details") ?? null)
    at.open = true;
}

/**
 * Keeps the focus, the caret and what is unfolded, wherever the new fields have the same pointers.
 * @param {HTMLElement[]} fields
 */
export function showFields(fields) {
  const focused = document.activeElement;
  const home = focused?.closest("#fields [data-pointer]") ?? undefined;
  const place = controlsOf(home).findIndex((each) => each === focused);
  const folds = new Map(
    parts().flatMap((part) =>
      part instanceof HTMLDetailsElement ? [[pointerAt(part), part.open]] : [],
    ),
  );
  const caret = focused instanceof HTMLInputElement && [
    focused.selectionStart,
    focused.selectionEnd,
  ];
  byId("fields").replaceChildren(...fields);
  for (const part of parts())
    if (part instanceof HTMLDetailsElement) part.open = folds.get(pointerAt(part)) ?? part.open;
  if (!home) return;
  const controls = controlsOf(partAt(pointerAt(home)));
  const next = controls[focused instanceof HTMLButtonElement ? 0 : place];
  next?.focus({ preventScroll: true });
  if (next instanceof HTMLInputElement && next.type === "text" && caret)
    next.setSelectionRange(caret[0], caret[1]);
}

/** @param {Element} [within] */
export function clearFaults(within = byId("fields")) {
  for (const reason of within.querySelectorAll(".fault")) reason.remove();
  for (const marked of within.querySelectorAll("[aria-invalid]")) {
    marked.removeAttribute("aria-invalid");
    marked.removeAttribute("aria-describedby");
  }
}

/**
 * Writes the reason under a field, or at the head of a block.
 * @param {Element} part
 * @param {string} reason
 */
export function markFault(part, reason) {
  const text = el("p", { className: "fault", id: `fault${pointerAt(part)}` }, reason);
  const summary = part.querySelector(":scope > summary");
  if (summary) summary.after(text);
  else part.append(text);
  for (const input of part.matches(".field") ? controlsOf(part) : []) {
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-describedby", text.id);
  }
  unfold(part);
}

/** Brings the first fault into sight. */
export function goToFault() {
  const reason = byId("fields").querySelector(".fault");
  controlsOf(reason?.closest("[data-pointer]") ?? undefined)[0]?.focus({ preventScroll: true });
  reason?.scrollIntoView({ block: "center" });
}
