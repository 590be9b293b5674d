// The input for one value of a form.
import { el } from "./dom.js";
import { spaced } from "./moment.js";
import { readJson, readNumber, readVector } from "./typed.js";

/** @typedef {import("./description.js").Schema} Schema */

/**
 * One value in the thing being edited.
 * @typedef {object} Slot
 * @property {string} name
 * @property {Schema} schema
 * @property {any} value
 * @property {string[]} [typed] What the user has typed for it, if he has.
 * @property {(change: Omit<import("./edits.js").Edit, "path">) => void} edit
 */

/** @param {number | undefined} value */
const numberText = (value) => (value === undefined ? "" : String(Number(value.toPrecision(12))));

/**
 * Even numbers are text inputs, because a browser's number input drops what it does not expect:
 * Chromium makes 125 of 12,5.
 * @param {Slot} slot
 * @param {string[]} texts What each input shows until it is typed in.
 * @param {(typed: string[]) => unknown} read
 */
function textInputs({ typed, edit }, texts, read, placeholder = "–") {
  const oninput = () => {
    const now = inputs.map(({ value }) => value);
    try {
      edit({ typed: now, value: read(now) });
    } catch (thrown) {
      edit({ typed: now, fault: thrown instanceof Error ? thrown.message : "" });
    }
  };
  /** @type {HTMLInputElement[]} */
  const inputs = (typed ?? texts).map((value) =>
    el("input", { value, placeholder, oninput, spellcheck: false, autocomplete: "off" }),
  );
  return inputs;
}

/** @param {Slot} slot */
function numberControl(slot) {
  const { type, minimum = -1 } = slot.schema;
  const read = (/** @type {string[]} */ [text]) => readNumber(text, type === "integer");
  const [input] = textInputs(slot, [numberText(slot.value)], read);
  if (minimum >= 0) input.inputMode = "decimal"; // That keypad has no minus.
  return input;
}

/** @param {Slot} slot */
function vectorControl(slot) {
  const texts = Array.from({ length: slot.schema.minItems ?? 0 }, (_, i) =>
    numberText(slot.value?.[i]),
  );
  const inputs = textInputs(slot, texts, readVector);
  inputs.forEach((input, i) => (input.ariaLabel = `${spaced(slot.name)} ${i + 1}`));
  return el("div", { className: "row", role: "group" }, ...inputs);
}

/**
 * @param {Slot} slot
 * @param {string[]} names
 */
function flagsControl({ value, edit }, names) {
  const boxes = names.map((name) =>
    el("input", { type: "checkbox", checked: value?.includes(name) }),
  );
  const oninput = () => edit({ value: names.filter((_, i) => boxes[i].checked) });
  return el(
    "div",
    { className: "flags", role: "group", oninput },
    ...boxes.map((box, i) => el("label", {}, box, ` ${spaced(names[i])}`)),
  );
}

/**
 * @param {Slot} slot
 * @param {unknown[]} choices
 */
function choiceControl({ schema, value, edit }, choices) {
  const all = schema["x-default"] === undefined ? [undefined, ...choices] : choices;
  const select = el(
    "select",
    { oninput: () => edit({ value: all[select.selectedIndex] }) },
    ...all.map((choice) => el("option", {}, choice === undefined ? "–" : String(choice))),
  );
  select.selectedIndex = all.indexOf(value ?? schema["x-default"]);
  return select;
}

/**
 * @param {Slot} slot
 * @param {Schema} item What it is a list of, if it is one.
 * @returns {HTMLElement}
 */
export function control(slot, item) {
  const { schema, value, edit } = slot;
  if (schema.enum) return choiceControl(slot, schema.enum);
  if (item.enum) return flagsControl(slot, item.enum);
  if (schema.minItems && item.type === "number") return vectorControl(slot);
  if (schema.type === "boolean" && schema["x-default"] === undefined)
    return choiceControl(slot, [true, false]);
  if (schema.type === "boolean") {
    const box = el("input", { type: "checkbox", checked: Boolean(value ?? schema["x-default"]) });
    box.oninput = () => edit({ value: box.checked });
    return box;
  }
  if (schema.type === "number" || schema.type === "integer") return numberControl(slot);
  if (schema.type === "string")
    return textInputs(slot, [value ?? ""], ([text]) => text.trim() || undefined)[0];
  // Maps, lists of numbers, and the game's own `meta`.
  const hint = schema.additionalProperties ? '{"name": 1}' : "JSON";
  return textInputs(
    slot,
    [JSON.stringify(value) ?? ""],
    ([text]) => readJson(text) ?? undefined,
    hint,
  )[0];
}
