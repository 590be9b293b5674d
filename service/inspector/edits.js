// The edits of one form that are not applied yet. They are kept as steps, and replayed over the
// world's latest figures, so that they undo nothing that another caller has changed meanwhile.

/** @typedef {import("./patch.js").Fields} Fields */
/** @typedef {(string | number)[]} Path From the top of a PATCH. */

/**
 * @typedef {object} Edit
 * @property {Path} path
 * @property {unknown} [value] Without one, the field or item is removed.
 * @property {string[]} [typed] The text of its inputs.
 * @property {string} [fault] Why that text cannot be read. Such an edit changes nothing.
 */

/** @param {Path} path */
export const pointerOf = (path) =>
  path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** @type {(pointer: string, outer: string) => boolean} */
export const isWithin = (pointer, outer) => `${pointer}/`.startsWith(`${outer}/`);

/** @type {(root: any, path: Path) => any} */
export const valueAt = (root, path) => path.reduce((value, key) => value?.[key], root);

/**
 * The length of each list on the way. If one changes, an index may mean another item.
 * @type {(root: Fields, path: Path) => string}
 */
const lengthsOn = (root, path) =>
  path
    .flatMap((key, i) => (typeof key === "number" ? [path.slice(0, i)] : []))
    .map((list) => valueAt(root, list)?.length ?? 0)
    .join();

/**
 * Copies only what lies on the path.
 * @type {(outer: any, path: Path, value: unknown) => any}
 */
function withValue(outer, [key, ...rest], value) {
  const copy = typeof key === "number" ? [...(outer ?? [])] : { ...outer };
  const inner = rest.length > 0 ? withValue(outer?.[key], rest, value) : value;
  if (inner !== undefined) copy[key] = inner;
  else if (Array.isArray(copy)) copy.splice(Number(key), 1);
  else delete copy[key];
  return copy;
}

export class Edits {
  /** @type {(Edit & {lengths: string})[]} */
  #steps = [];

  /**
   * @param {Fields} tuning What the form was showing the edits over.
   * @param {Edit} edit
   */
  add(tuning, edit) {
    const pointer = pointerOf(edit.path);
    const lengths = lengthsOn(this.over(tuning).draft, edit.path);
    // Typing replaces what was typed there before, and so does removing the block around it.
    const replaced = new Set(
      this.#inPlace().filter(({ path }) => isWithin(pointerOf(path), pointer)),
    );
    this.#steps = [...this.#steps.filter((step) => !replaced.has(step)), { ...edit, lengths }];
  }

  get steps() {
    return this.#steps;
  }

  /**
   * Drops the steps that have been applied. Any that were typed meanwhile stay.
   * @param {Edit[]} applied
   */
  forget(applied) {
    this.#steps = this.#steps.filter((step) => !applied.includes(step));
  }

  /** The edits of fields since a list last lost or gained an item. Their paths still hold. */
  #inPlace() {
    const moved = this.#steps.findLastIndex(({ path }) => typeof path.at(-1) === "number");
    return this.#steps.slice(moved + 1);
  }

  /**
   * `shown` has each edit that can still be seen, by the pointer that its field has now.
   * `conflict` is the first one whose list another caller has lengthened or shortened.
   * @param {Fields} tuning
   */
  over(tuning) {
    let draft = tuning;
    /** @type {Edit[]} */
    let shown = [];
    /** @type {Edit | undefined} */
    let conflict;
    for (const step of this.#steps) {
      if (lengthsOn(draft, step.path) !== step.lengths) {
        conflict ??= step;
        continue;
      }
      shown = [...shown.flatMap((earlier) => after(earlier, step)), step];
      if (isRemovedItem(step)) shown.pop();
      if (!step.fault) draft = withValue(draft, step.path, step.value);
    }
    return { draft, conflict, shown: new Map(shown.map((edit) => [pointerOf(edit.path), edit])) };
  }
}

/** @param {Edit} edit */
const isRemovedItem = ({ path, value }) => typeof path.at(-1) === "number" && value === undefined;

/**
 * What is left of an edit after a later one: nothing, or itself, perhaps one item further up.
 * @param {Edit} earlier
 * @param {Edit} later
 * @returns {Edit[]}
 */
function after(earlier, later) {
  const [own, depth] = [pointerOf(earlier.path), later.path.length - 1];
  if (isWithin(own, pointerOf(later.path))) return [];
  const index = Number(earlier.path[depth]);
  const movesUp =
    isRemovedItem(later) &&
    isWithin(own, pointerOf(later.path.slice(0, depth))) &&
    index > Number(later.path[depth]);
  const path = earlier.path.map((key, i) => (movesUp && i === depth ? index - 1 : key));
  return [{ ...earlier, path }];
}
