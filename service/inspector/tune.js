// Live tuning: picks a definition or the settings, keeps the edits of each, and sends them.
import { asFailure, call, glance, worldPath } from "./daemon.js";
import { describe } from "./description.js";
import { byId, el, setText } from "./dom.js";
import { Edits, isWithin, pointerOf, valueAt } from "./edits.js";
import { clearFaults, goToFault, markFault, partAt, showFields } from "./fields.js";
import { Form } from "./form.js";
import { spaced } from "./moment.js";
import { isSame, requestOf, subjectsOf, tuningOf } from "./patch.js";
import { loadTuning, saveTuning } from "./tuning_file.js";
import { damageFields, showRelated, showSpray } from "./weapon_links.js";

/** @typedef {import("./patch.js").Fields} Fields */
/** @typedef {import("./patch.js").Subject} Subject */

/**
 * All that the panel knows of one world. It outlasts a visit to another.
 * @typedef {object} Desk
 * @property {string} world
 * @property {string} unit
 * @property {string} chosen The pointer of the subject on show.
 * @property {Map<string, Edits>} edits By their subjects' pointers.
 * @property {{description: import("./description.js").Description, tuning: Fields,
 *   hash?: string, subjects: Subject[], turn: number}} [read] As it was last read.
 */

const MOST_ATTEMPTS = 5;

/** @param {string} text */
function note(text, isBad = false) {
  setText(byId("tune-note"), text);
  byId("tune-note").className = isBad ? "bad" : "hint";
}

/**
 * @param {Desk} desk
 * @param {string} [pointer] A subject's.
 */
function stateOf({ read, edits, chosen }, pointer = chosen) {
  const tuning = read?.tuning ?? {};
  const { draft, shown, conflict } = (edits.get(pointer) ?? new Edits()).over(tuning);
  const faults = [...shown.values()].filter(({ fault }) => fault);
  const isEdited = Boolean(conflict) || faults.length > 0 || !isSame(tuning, draft);
  return { draft, shown, conflict, faults, isEdited };
}

/** @param {Desk} desk */
const editedIn = (desk) => [...desk.edits.keys()].filter((each) => stateOf(desk, each).isEdited);

/**
 * The daemon names the field that is now wrong. If the user has not touched that one, as when a
 * magazine gets smaller than a shot's cost, the fault is in the edit that the message speaks of.
 * @param {import("./daemon.js").Failure} failure
 * @param {string[]} edited Pointers.
 */
function culprit({ pointer, message }, edited) {
  if (edited.some((each) => isWithin(pointer, each))) return pointer;
  const named = edited.findLast((each) => message.includes(`\`${each.split("/").at(-1)}\``));
  return named ?? (edited.length === 1 ? edited[0] : pointer);
}

/** @type {(pointer: string, subject: string) => string} */
const placeWords = (pointer, subject) =>
  spaced(isWithin(pointer, subject) ? pointer.slice(subject.length + 1) : pointer.slice(1));

export class Tune {
  /** @type {Map<string, Desk>} By world and frame. */
  #desks = new Map();
  /** @type {Desk | undefined} */
  #desk;
  #isBusy = false;
  #reads = 0;
  #select = byId("subject", HTMLSelectElement);

  /** @param {() => void} applied */
  constructor(applied) {
    this.applied = applied;
    const file = byId("load-file", HTMLInputElement);
    /** @type {(id: string, type: string, act: (desk: Desk) => Promise<void>) => void} */
    const on = (id, type, act) =>
      byId(id).addEventListener(type, (event) => {
        event.preventDefault();
        this.#attempt(act);
      });
    on("subject", "change", (desk) => this.#choose(desk, this.#select.value));
    on("revert", "click", (desk) => {
      desk.edits.delete(desk.chosen);
      return this.#choose(desk, desk.chosen);
    });
    on("tuning", "submit", (desk) => this.#apply(desk));
    on("save", "click", (desk) => this.#save(desk));
    on("load", "click", async () => file.click());
    on("load-file", "change", (desk) => this.#load(desk, file));
    on("spray-mode", "change", async (desk) => this.#showEdits(desk));
    byId("fields").addEventListener("focusin", ({ target }) => {
      const described = target instanceof Element ? target.closest("[title]") : null;
      setText(byId("field-help"), described?.getAttribute("title") ?? "");
    });
    addEventListener("beforeunload", (event) => {
      if ([...this.#desks.values()].some((desk) => editedIn(desk).length)) event.preventDefault();
    });
  }

  /** Shows no world, and keeps the edits of the one that it was showing. */
  close() {
    this.#desk = undefined;
    for (const id of ["fields", "subject", "related"]) byId(id).replaceChildren();
    note("");
  }

  /**
   * Shows the world's figures as they are now, under any edits.
   * @param {import("./moment.js").Moment} moment
   * @param {string | undefined} weapon What to begin with.
   */
  open({ view: { world }, unit }, weapon) {
    const key = `${world.id} ${world.frame}`;
    const chosen = pointerOf(["arsenal", "weapons", weapon ?? ""]);
    this.#desk = this.#desks.get(key) ?? { world: world.id, unit, chosen, edits: new Map() };
    for (const [other, desk] of this.#desks) if (!editedIn(desk).length) this.#desks.delete(other);
    this.#desks.set(key, this.#desk);
    this.#attempt((desk) => this.#choose(desk, desk.chosen));
  }

  /** @param {(desk: Desk) => Promise<void>} act */
  #attempt(act) {
    const desk = this.#desk;
    if (!desk) return;
    act(desk).catch((thrown) => {
      const { message, pointer } = asFailure(thrown);
      if (desk === this.#desk) note(pointer ? `${pointer}: ${message}` : message, true);
    });
  }

  /**
   * The form follows the list at once, from what was last read, so that the two never differ.
   * @param {Desk} desk
   * @param {string} pointer
   */
  async #choose(desk, pointer) {
    desk.chosen = pointer;
    this.#show(desk);
    await this.#read(desk);
  }

  /** @param {Desk} desk */
  async #read(desk) {
    const turn = ++this.#reads;
    const [description, view] = await Promise.all([
      describe(),
      glance(desk.world, { arsenal: true }),
    ]);
    const tuning = tuningOf(view);
    // Answers may overtake each other.
    if (desk.read && turn < desk.read.turn) return desk.read;
    const hash = view.tuning_hash;
    if (desk.read && isSame(tuning, desk.read.tuning))
      return Object.assign(desk.read, { turn, hash });
    desk.read = { turn, description, tuning, hash, subjects: subjectsOf(description, tuning) };
    this.#show(desk);
    return desk.read;
  }

  /** @param {Desk} desk */
  #show(desk) {
    if (desk !== this.#desk || !desk.read) return;
    const { description, tuning, subjects } = desk.read;
    const subject = subjects.find(({ path }) => pointerOf(path) === desk.chosen) ?? subjects[0];
    desk.chosen = pointerOf(subject.path);
    const { draft, shown } = stateOf(desk);
    const form = new Form({
      description,
      unit: desk.unit,
      subject: subject.path,
      draft,
      shown,
      edited: (edit, movesFields) => this.#edit(desk, edit, movesFields),
    });
    showFields([
      ...damageFields(form, subjects, subject),
      ...form.members(subject.schema, subject.path),
    ]);
    this.#select.replaceChildren(
      ...[...new Set(subjects.map(({ group }) => group))].map((label) =>
        el(
          "optgroup",
          { label },
          ...subjects
            .filter(({ group }) => group === label)
            .map(({ name, path }) => el("option", { value: pointerOf(path) }, name)),
        ),
      ),
    );
    this.#select.value = desk.chosen;
    if (!byId("fields").contains(document.activeElement))
      setText(byId("field-help"), description.resolve(subject.schema).description ?? "");
    showRelated(tuning, subjects, subject, ({ path }) => {
      this.#select.focus();
      this.#attempt(() => this.#choose(desk, pointerOf(path)));
    });
    this.#showEdits(desk);
  }

  /**
   * @param {Desk} desk
   * @param {import("./edits.js").Edit} edit
   * @param {boolean} movesFields
   */
  #edit(desk, edit, movesFields) {
    const edits = desk.edits.get(desk.chosen) ?? new Edits();
    desk.edits.set(desk.chosen, edits);
    edits.add(desk.read?.tuning ?? {}, edit);
    if (movesFields) return this.#show(desk);
    clearFaults(partAt(pointerOf(edit.path)));
    this.#showEdits(desk);
  }

  /**
   * The plot, and the note that says where there are edits.
   * @param {Desk} desk
   */
  #showEdits(desk, done = "") {
    const subjects = desk.read?.subjects ?? [];
    const edited = editedIn(desk);
    const subject = subjects.find(({ path }) => pointerOf(path) === desk.chosen);
    const others = subjects.filter(
      (each) => each !== subject && edited.includes(pointerOf(each.path)),
    );
    if (desk !== this.#desk || !subject) return;
    showSpray(stateOf(desk).draft, subject);
    const sentences = [
      done,
      edited.includes(desk.chosen) && "Not applied yet.",
      others.length > 0 && `Edits are waiting in ${others.map(({ name }) => name).join(", ")}.`,
    ];
    note(sentences.filter(Boolean).join(" "));
  }

  /**
   * Puts each reason beside its field, and the first in the note too.
   * @param {Desk} desk
   * @param {[pointer: string, reason: string][]} faults
   */
  #refuse(desk, faults) {
    if (desk !== this.#desk) return;
    clearFaults();
    for (const [pointer, reason] of faults) {
      const part = partAt(pointer);
      if (part) markFault(part, reason);
    }
    const [[pointer, reason]] = faults;
    note(`${placeWords(pointer, desk.chosen)}: ${reason}`, true);
    goToFault();
  }

  /** @param {Desk} desk */
  async #apply(desk) {
    const { faults } = stateOf(desk);
    if (faults.length > 0)
      return this.#refuse(
        desk,
        faults.map(({ path, fault = "" }) => [pointerOf(path), fault]),
      );
    if (this.#isBusy) return;
    this.#isBusy = true;
    await this.#send(desk, desk.chosen).finally(() => (this.#isBusy = false));
  }

  /**
   * A list is sent whole, so the edits go over figures that were read just now, and the daemon
   * takes them only if those still stand.
   * @param {Desk} desk
   * @param {string} subject
   * @returns {Promise<void>}
   */
  async #send(desk, subject, attempt = 1) {
    const { description, tuning, hash } = await this.#read(desk);
    const { draft, shown, conflict, isEdited } = stateOf(desk, subject);
    if (conflict) {
      const list = conflict.path.slice(0, conflict.path.findIndex(Number.isInteger));
      const reason = "Someone else has added or removed an item. Revert, and edit it again.";
      return this.#refuse(desk, [[pointerOf(list), reason]]);
    }
    if (!isEdited) return this.#showEdits(desk, "Nothing has changed.");
    const edits = desk.edits.get(subject);
    const sent = edits?.steps ?? [];
    try {
      const request = { ...requestOf(description, tuning, draft), if_tuning_hash: hash };
      await call("PATCH", worldPath(desk.world), request);
    } catch (thrown) {
      const failure = asFailure(thrown);
      if (failure.pointer === "/if_tuning_hash") {
        if (attempt < MOST_ATTEMPTS) return this.#send(desk, subject, attempt + 1);
        throw new Error("Not applied: someone else keeps tuning this world. Try again.");
      }
      if (!failure.pointer) throw failure;
      const changed = [...shown].filter(
        ([, { path, value }]) => !isSame(value, valueAt(tuning, path)),
      );
      const blamed = culprit(
        failure,
        changed.map(([pointer]) => pointer),
      );
      const cause =
        blamed === failure.pointer ? "" : `In ${placeWords(failure.pointer, subject)}, `;
      return this.#refuse(desk, [[blamed, cause + failure.message]]);
    }
    edits?.forget(sent);
    await this.#changed(desk, "Applied.");
  }

  /**
   * @param {Desk} desk
   * @param {string} done
   */
  async #changed(desk, done) {
    this.applied();
    await this.#read(desk).catch((thrown) => {
      throw new Error(`${done} It could not be read back: ${asFailure(thrown).message}`);
    });
    this.#show(desk);
    this.#showEdits(desk, done);
  }

  /** @param {Desk} desk */
  async #save(desk) {
    await saveTuning(desk.world);
    note(editedIn(desk).length ? "Saved, without the edits that are not applied yet." : "Saved.");
  }

  /**
   * @param {Desk} desk
   * @param {HTMLInputElement} input
   */
  async #load(desk, input) {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) await this.#changed(desk, await loadTuning(desk.world, file));
  }
}
