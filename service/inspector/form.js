// A form for any message of the description. It shows a draft, and reports each edit.
import { control } from "./controls.js";
import { el } from "./dom.js";
import { isWithin, pointerOf, valueAt } from "./edits.js";
import { spaced } from "./moment.js";
import { isSame } from "./patch.js";

/** @typedef {import("./description.js").Schema} Schema */
/** @typedef {import("./edits.js").Edit} Edit */
/** @typedef {import("./edits.js").Path} Path */

/**
 * @typedef {object} Sheet What a form is laid out from.
 * @property {import("./description.js").Description} description
 * @property {string} unit What the world measures lengths in.
 * @property {Path} subject Inputs are named by their pointers from here.
 * @property {import("./patch.js").Fields} draft
 * @property {Map<string, Edit>} shown
 * @property {(edit: Edit, movesFields: boolean) => void} edited
 */

/** @type {Record<string, number>} What is tuned most comes first, and least last. */
const RANKS = { attack: 0, meta: 4 };

export class Form {
  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
  }

  /**
   * Plain fields first, then blocks and lists of blocks.
   * @param {Schema} schema
   * @param {Path} path
   * @returns {HTMLElement[]}
   */
  members(schema, path) {
    const ranked = this.sheet.description.fields(schema).map(([name, field]) => {
      const element = this.member(name, field, [...path, name]);
      const rank =
        RANKS[name] ?? (element.matches(".field") ? 1 : element.matches("[open]") ? 2 : 3);
      return { element, rank };
    });
    return ranked.sort((a, b) => a.rank - b.rank).map(({ element }) => element);
  }

  /**
   * @param {string} name
   * @param {Schema} schema
   * @param {Path} path
   */
  member(name, schema, path) {
    const item = this.sheet.description.resolve(schema.items);
    const element = schema.properties
      ? this.#block(name, schema, path)
      : item.properties
        ? this.#list(name, schema, path)
        : this.#field(name, schema, path);
    element.dataset.pointer = pointerOf(path);
    return element;
  }

  /**
   * @param {string} name
   * @param {Schema} schema
   * @param {Path} path
   */
  #field(name, schema, path) {
    const { description, draft, shown, edited } = this.sheet;
    const [pointer, own] = [pointerOf(path), pointerOf(this.sheet.subject)];
    const input = control(
      {
        name,
        schema,
        value: valueAt(draft, path),
        typed: shown.get(pointer)?.typed,
        edit: (change) => {
          input.classList.add("changed");
          edited({ ...change, path }, false);
        },
      },
      description.resolve(schema.items),
    );
    input.id = `field${isWithin(pointer, own) ? pointer.slice(own.length) : pointer}`;
    input.classList.toggle("changed", shown.has(pointer));
    if (input.role === "group") input.ariaLabel = spaced(name);
    const unit = schema["x-unit"]?.replace("length", this.sheet.unit).replace("degrees", "°");
    return el(
      "div",
      { className: "field", title: schema.description },
      el("label", { htmlFor: input.id }, spaced(name), el("small", {}, unit ?? "")),
      input,
    );
  }

  /**
   * @param {string} text
   * @param {Edit} edit
   * @param {Partial<HTMLButtonElement>} more
   */
  #button(text, edit, more) {
    return el(
      "button",
      { type: "button", onclick: () => this.sheet.edited(edit, true), ...more },
      text,
    );
  }

  /**
   * @param {string} name
   * @param {Schema} schema
   * @param {Path} path
   */
  #block(name, schema, path) {
    const { description, draft, shown } = this.sheet;
    const value = valueAt(draft, path);
    if (!value)
      return el(
        "div",
        { className: "absent", title: schema.description },
        spaced(name),
        this.#button("Add", { path, value: {} }, { ariaLabel: `Add ${spaced(name)}` }),
      );
    const open =
      [...shown.keys()].some((pointer) => isWithin(pointer, pointerOf(path))) ||
      description
        .fields(schema)
        .some(([key, field]) => key in value && !isSame(value[key], field["x-default"]));
    return el(
      "details",
      { open },
      el("summary", { title: schema.description }, spaced(name)),
      el(
        "div",
        {},
        ...this.members(schema, path),
        this.#button("Remove", { path }, { ariaLabel: `Remove ${spaced(name)}` }),
      ),
    );
  }

  /**
   * @param {string} name
   * @param {Schema} schema
   * @param {Path} path
   * @returns {HTMLElement}
   */
  #list(name, schema, path) {
    /** @type {unknown[]} */
    const items = valueAt(this.sheet.draft, path) ?? [];
    const item = this.sheet.description.resolve(schema.items);
    return el(
      "details",
      { open: items.length > 0 },
      el("summary", { title: schema.description }, `${spaced(name)} (${items.length})`),
      el(
        "div",
        {},
        ...items.map((_, i) => this.member(`${name.replace(/s$/, "")} ${i}`, item, [...path, i])),
        this.#button(
          `Add to ${spaced(name)}`,
          { path: [...path, items.length], value: {} },
          { disabled: items.length >= (schema.maxItems ?? Infinity) },
        ),
      ),
    );
  }
}
