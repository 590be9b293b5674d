// A form for any message of the description. It edits a value in place.
import { el } from "./dom.js";
import { spaced } from "./moment.js";

/** @typedef {import("./description.js").Schema} Schema */

/**
 * One value in the thing being edited.
 * @typedef {object} Slot
 * @property {string} name
 * @property {string} pointer Its JSON Pointer, from the top of the form.
 * @property {Schema} schema
 * @property {any} value
 * @property {(value: any) => void} set `undefined` removes it.
 */

/** @type {Record<string, number>} What is tuned most comes first, and least last. */
const RANKS = { "/attack": 0, "/meta": 4 };

/**
 * @param {Schema} schema
 * @param {number | undefined} value
 */
const numberInput = (schema, value, ariaLabel = "") =>
  el("input", {
    type: "number",
    ariaLabel: ariaLabel || null,
    step: schema.type === "integer" ? "1" : "any",
    placeholder: "–",
    value: value === undefined ? "" : String(Number(value.toPrecision(12))),
  });

/** @param {Slot} slot */
function vectorControl({ name, schema, value, set }) {
  const inputs = Array.from({ length: schema.minItems ?? 0 }, (_, i) =>
    numberInput({}, value?.[i], `${spaced(name)} ${i + 1}`),
  );
  const oninput = () =>
    set(
      inputs.some((input) => input.value) ? inputs.map((input) => Number(input.value)) : undefined,
    );
  return el("div", { className: "row", role: "group", oninput }, ...inputs);
}

/**
 * @param {Slot} slot
 * @param {string[]} names
 */
function flagsControl({ value, set }, names) {
  const boxes = names.map((name) =>
    el("input", { type: "checkbox", checked: value?.includes(name) }),
  );
  const oninput = () => set(names.filter((_, i) => boxes[i].checked));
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
function choiceControl({ schema, value, set }, choices) {
  const all = schema["x-default"] === undefined ? [undefined, ...choices] : choices;
  const select = el(
    "select",
    { oninput: () => set(all[select.selectedIndex]) },
    ...all.map((choice) => el("option", {}, choice === undefined ? "–" : String(choice))),
  );
  select.selectedIndex = all.indexOf(value ?? schema["x-default"]);
  return select;
}

/**
 * For maps, lists of numbers, and the game's own `meta`.
 * @param {Slot} slot
 */
function jsonControl({ value, set }) {
  const input = el("input", {
    value: JSON.stringify(value) ?? "",
    placeholder: "JSON",
    spellcheck: false,
  });
  input.oninput = () => {
    try {
      set(input.value.trim() ? JSON.parse(input.value) : undefined);
      input.setCustomValidity("");
    } catch {
      input.setCustomValidity("This is not JSON.");
    }
  };
  return input;
}

/**
 * @param {Slot} slot
 * @param {Schema} item What it is a list of, if it is one.
 * @returns {HTMLElement}
 */
function control(slot, item) {
  const { schema, value, set } = slot;
  if (schema.enum) return choiceControl(slot, schema.enum);
  if (item.enum) return flagsControl(slot, item.enum);
  if (schema.minItems) return vectorControl(slot);
  if (schema.type === "boolean" && schema["x-default"] === undefined)
    return choiceControl(slot, [true, false]);
  if (schema.type === "boolean") {
    const box = el("input", { type: "checkbox", checked: Boolean(value ?? schema["x-default"]) });
    box.oninput = () => set(box.checked);
    return box;
  }
  if (schema.type === "string") {
    const input = el("input", { value: value ?? "", placeholder: "–", spellcheck: false });
    input.oninput = () => set(input.value || undefined);
    return input;
  }
  if (schema.type !== "number" && schema.type !== "integer") return jsonControl(slot);
  const input = numberInput(schema, value);
  input.oninput = () => set(input.value ? Number(input.value) : undefined);
  return input;
}

export class Form {
  /**
   * @param {import("./description.js").Description} description
   * @param {string} unit What the world measures lengths in.
   * @param {() => void} edited
   */
  constructor(description, unit, edited) {
    this.description = description;
    this.unit = unit;
    this.edited = edited;
  }

  /**
   * Plain fields first, then blocks and lists of blocks.
   * @param {Schema} schema
   * @param {Record<string, any>} object
   * @returns {HTMLElement[]}
   */
  members(schema, object, pointer = "") {
    const made = this.description.fields(schema).map(([name, field]) =>
      this.#member({
        name,
        pointer: `${pointer}/${name}`,
        schema: field,
        value: object[name],
        set: (value) => {
          if (value === undefined) delete object[name];
          else object[name] = value;
          this.edited();
        },
      }),
    );
    /** @type {(element: HTMLElement) => number} */
    const rank = (element) =>
      RANKS[element.dataset.pointer ?? ""] ??
      (element.matches(".field") ? 1 : element.matches("[open]") ? 2 : 3);
    return made.sort((a, b) => rank(a) - rank(b));
  }

  /** @param {Slot} slot */
  #member(slot) {
    const item = this.description.resolve(slot.schema.items);
    const element = slot.schema.properties
      ? this.#block(slot)
      : item.properties
        ? this.#list(slot, item)
        : this.#field(slot, item);
    element.dataset.pointer = slot.pointer;
    return element;
  }

  /**
   * Sets a block or a list, and lays it out again.
   * @param {HTMLElement} element
   * @param {Slot} slot
   * @param {unknown} value
   */
  #replace(element, slot, value) {
    slot.set(value);
    if (!element.isConnected) return; // Its list has been laid out again.
    const next = this.#member({ ...slot, value });
    element.replaceWith(next);
    if (next instanceof HTMLDetailsElement) next.open = true;
    next.querySelector(/** @type {"button"} */ ("summary, button"))?.focus();
  }

  /**
   * @param {Slot} slot
   * @param {Schema} item
   */
  #field(slot, item) {
    const { name, pointer, schema } = slot;
    const input = control(slot, item);
    input.id = `field${pointer}`;
    const unit = schema["x-unit"]?.replace("length", this.unit).replace("degrees", "°");
    input.title = schema.description ?? "";
    input.addEventListener("input", () => input.classList.add("changed"));
    if (input.role === "group") input.ariaLabel = spaced(name);
    return el(
      "div",
      { className: "field", title: schema.description },
      el("label", { htmlFor: input.id }, spaced(name), el("small", {}, unit ?? "")),
      input,
    );
  }

  /** @param {Slot} slot */
  #block(slot) {
    const { name, pointer, schema, value } = slot;
    /** @type {(verb: string, next: unknown) => HTMLElement} */
    const button = (verb, next) =>
      el(
        "button",
        {
          type: "button",
          ariaLabel: `${verb} ${spaced(name)}`,
          onclick: () => this.#replace(element, slot, next),
        },
        verb,
      );
    const differs =
      value &&
      this.description
        .fields(schema)
        .some(
          ([key, field]) =>
            key in value && JSON.stringify(value[key]) !== JSON.stringify(field["x-default"]),
        );
    /** @type {HTMLElement} */
    const element = value
      ? el(
          "details",
          { open: differs },
          el("summary", { title: schema.description }, spaced(name)),
          el("div", {}, ...this.members(schema, value, pointer), button("Remove", undefined)),
        )
      : el(
          "div",
          { className: "absent", title: schema.description },
          spaced(name),
          button("Add", {}),
        );
    return element;
  }

  /**
   * @param {Slot} slot
   * @param {Schema} schema Of an item.
   */
  #list(slot, schema) {
    /** @type {unknown[]} */
    const items = slot.value ?? [];
    const add = el(
      "button",
      {
        type: "button",
        disabled: items.length >= (slot.schema.maxItems ?? Infinity),
        onclick: () => this.#replace(element, slot, [...items, {}]),
      },
      `Add to ${spaced(slot.name)}`,
    );
    /** @type {HTMLElement} */
    const element = el(
      "details",
      { open: items.length > 0 },
      el("summary", { title: slot.schema.description }, `${spaced(slot.name)} (${items.length})`),
      el(
        "div",
        {},
        ...items.map((value, i) =>
          this.#member({
            name: `${slot.name.replace(/s$/, "")} ${i}`,
            pointer: `${slot.pointer}/${i}`,
            schema,
            value,
            set: () =>
              this.#replace(
                element,
                slot,
                items.filter((_, other) => other !== i),
              ),
          }),
        ),
        add,
      ),
    );
    return element;
  }
}
