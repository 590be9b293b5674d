// Live tuning: picks a definition or the settings, edits a copy, and sends what has changed.
import { asFailure, call, glance, worldPath } from "./daemon.js";
import { describe } from "./description.js";
import { byId, el, setText, syncOptions } from "./dom.js";
import { Form } from "./form.js";
import { spaced } from "./moment.js";
import { patchOf, savedTuning, withoutUnset } from "./patch.js";
import { plotSpray } from "./spray_plot.js";

/** @typedef {import("./patch.js").Fields} Fields */

/**
 * Something that has a form.
 * @typedef {object} Subject
 * @property {string} group
 * @property {string} name
 * @property {string[]} path Where it is in a PATCH.
 * @property {import("./description.js").Schema} schema
 * @property {Fields} value
 */

/** @param {{path: string[]}} subject */
const pointerOf = ({ path }) =>
  path.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/**
 * @param {import("./description.js").Description} description
 * @param {Api.ViewReply} view
 * @returns {Subject[]}
 */
function subjectsOf(description, { world, arsenal }) {
  const { Arsenal, LaneSettings, Rules } = description.schemas;
  const group = "world";
  return [
    { group, name: "Lane settings", path: ["lane"], schema: LaneSettings, value: world.lane ?? {} },
    { group, name: "Rules", path: ["rules"], schema: Rules, value: world.rules ?? {} },
    ...description
      .fields(Arsenal)
      .flatMap(([kind, { additionalProperties: schema }]) =>
        schema
          ? Object.entries(/** @type {Fields} */ (arsenal)[kind] ?? {}).map(([name, value]) => ({
              group: kind,
              name,
              path: ["arsenal", kind, name],
              schema,
              value: withoutUnset(value),
            }))
          : [],
      ),
  ];
}

/** @param {string} text */
function note(text, isBad = false) {
  setText(byId("tune-note"), text);
  byId("tune-note").className = isBad ? "bad" : "hint";
}

/**
 * Opens, marks and focuses a field.
 * @param {Element | null | undefined} control
 */
function blame(control) {
  if (!(control instanceof HTMLElement)) return;
  for (let at = control.closest("details"); at; at = at.parentElement?.closest("details") ?? null)
    at.open = true;
  control.ariaInvalid = "true";
  control.addEventListener("input", () => (control.ariaInvalid = null), { once: true });
  control.focus();
}

export class Tune {
  #world = "";
  #unit = "m";
  #frame = "";
  /** @type {Subject[]} */
  #subjects = [];
  /** @type {Subject | undefined} */
  #subject;
  /** @type {Fields} */
  #draft = {};
  #select = byId("subject", HTMLSelectElement);
  #mode = byId("spray-mode", HTMLSelectElement);

  /** @param {() => void} applied */
  constructor(applied) {
    this.applied = applied;
    const file = byId("load-file", HTMLInputElement);
    /** @type {(id: string, type: string, act: () => Promise<void>) => void} */
    const on = (id, type, act) =>
      byId(id).addEventListener(type, (event) => {
        event.preventDefault();
        this.#attempt(act);
      });
    on("subject", "change", () => this.#reload(this.#select.value));
    on("revert", "click", () => this.#reload(this.#select.value));
    on("tuning", "submit", () => this.#apply());
    on("save", "click", () => this.#save());
    on("load", "click", async () => file.click());
    on("load-file", "change", () => this.#load(file));
    byId("fields").addEventListener("focusin", ({ target }) => {
      const described = target instanceof Element ? target.closest("[title]") : null;
      setText(byId("field-help"), described?.getAttribute("title") ?? "");
    });
    on("spray-mode", "change", async () => this.#plot());
  }

  /** Forgets the world that it was showing. */
  reset() {
    this.#world = "";
    this.#subject = undefined;
    byId("fields").replaceChildren();
  }

  /**
   * Shows the world's figures as they are now, unless there are edits to lose.
   * @param {import("./moment.js").Moment} moment
   * @param {string | undefined} weapon What to begin with.
   */
  open(moment, weapon) {
    const { id, frame } = moment.view.world;
    [this.#world, this.#frame, this.#unit] = [id, frame, moment.unit];
    if (this.#isEdited()) return;
    const path = this.#subject?.path ?? (weapon ? ["arsenal", "weapons", weapon] : []);
    this.#attempt(() => this.#reload(pointerOf({ path })));
  }

  /** @param {() => Promise<void>} act */
  #attempt(act) {
    act().catch((thrown) => {
      const { message, pointer } = asFailure(thrown);
      const own = this.#subject ? pointerOf(this.#subject) : "/";
      const fields = [...byId("fields").querySelectorAll("[data-pointer]")];
      const field = fields
        .filter((element) =>
          `${pointer}/`.startsWith(`${own}${element.getAttribute("data-pointer")}/`),
        )
        .at(-1);
      const place = field ? spaced(pointer.slice(own.length + 1)) : pointer;
      note(place ? `${place}: ${message}` : message, true);
      blame(field?.querySelector("input, select"));
    });
  }

  #isEdited() {
    return (
      Boolean(this.#subject) && JSON.stringify(this.#draft) !== JSON.stringify(this.#subject?.value)
    );
  }

  async #read() {
    return Promise.all([describe(), glance(this.#world, { arsenal: true })]);
  }

  /** @param {string} pointer */
  async #reload(pointer) {
    const [description, view] = await this.#read();
    if (view.world.id !== this.#world) return;
    const subjects = (this.#subjects = subjectsOf(description, view));
    const subject = subjects.find((each) => pointerOf(each) === pointer) ?? subjects[0];
    this.#select.replaceChildren(
      ...[...new Set(subjects.map(({ group }) => group))].map((label) =>
        el(
          "optgroup",
          { label },
          ...subjects
            .filter(({ group }) => group === label)
            .map((each) => el("option", { value: pointerOf(each) }, each.name)),
        ),
      ),
    );
    this.#select.value = pointerOf(subject);
    this.#subject = subject;
    this.#draft = structuredClone(subject.value);
    const form = new Form(description, this.#unit, () => {
      note(this.#isEdited() ? "Not applied yet." : "");
      this.#plot();
    });
    byId("fields").replaceChildren(...form.members(subject.schema, this.#draft));
    note("");
    setText(byId("field-help"), description.resolve(subject.schema).description ?? "");
    this.#showRelated(subject);
    this.#plot();
  }

  /**
   * Links to the bullets that it launches, and to what launches it.
   * @param {Subject} subject
   */
  #showRelated(subject) {
    /** @type {(from: Subject, to: Subject) => boolean} */
    const launches = (from, to) =>
      to.group === "bullets" && JSON.stringify(from.value).includes(`"bullet":"${to.name}"`);
    /** @type {(sign: string) => (other: Subject) => HTMLElement} */
    const link = (sign) => (other) =>
      el(
        "button",
        {
          onclick: () =>
            this.#attempt(() => this.#reload(pointerOf(other)).then(() => this.#select.focus())),
        },
        `${sign} ${other.name}`,
      );
    byId("related").replaceChildren(
      ...this.#subjects
        .filter((other) => launches(other, subject))
        .slice(0, 6)
        .map(link("←")),
      ...this.#subjects.filter((other) => launches(subject, other)).map(link("→")),
    );
  }

  /** Plots a weapon's mode, or a mode that fires the bullet, with the edits so far. */
  #plot() {
    const subject = this.#subject;
    const valueOf = (/** @type {Subject} */ each) => (each === subject ? this.#draft : each.value);
    const modes = this.#subjects
      .filter(({ group }) => group === "weapons")
      .flatMap((weapon) =>
        /** @type {Api.Mode[]} */ (valueOf(weapon).modes ?? []).map((mode, i) => ({
          weapon,
          mode,
          i,
        })),
      )
      .filter(
        ({ weapon, mode }) =>
          weapon === subject || (subject?.group === "bullets" && mode.bullet === subject.name),
      );
    const names = modes.map(({ weapon, i }) => `${weapon === subject ? "mode" : weapon.name} ${i}`);
    const chosen = Math.max(names.indexOf(this.#mode.value), 0);
    byId("spray").hidden = modes.length === 0;
    if (modes.length === 0) return;
    this.#mode.hidden = modes.length === 1;
    syncOptions(
      this.#mode,
      names.map((name) => [name, name]),
      names[chosen],
    );
    const { weapon, mode } = modes[chosen];
    const bullet = this.#subjects.find(
      ({ group, name }) => group === "bullets" && name === mode.bullet,
    );
    plotSpray(mode, bullet ? valueOf(bullet) : {}, valueOf(weapon).magazine ?? 0);
  }

  async #apply() {
    const subject = this.#subject;
    const unreadable = [...byId("fields").querySelectorAll("input")].find(
      ({ validity }) => validity.badInput || validity.customError,
    );
    if (unreadable) {
      blame(unreadable);
      return note(unreadable.validationMessage, true);
    }
    if (!subject || !this.#isEdited()) return note("Nothing has changed.");
    const patch = patchOf(await describe(), subject.schema, subject.value, this.#draft);
    const focused = document.activeElement?.id ?? "";
    await this.#send(
      subject.path.reduceRight((inner, key) => ({ [key]: inner }), patch),
      "Applied.",
    );
    document.getElementById(focused)?.closest("details")?.setAttribute("open", "");
    document.getElementById(focused)?.focus();
  }

  /**
   * @param {Fields} patch
   * @param {string} done
   */
  async #send(patch, done) {
    await call("PATCH", worldPath(this.#world), patch);
    await this.#reload(this.#select.value);
    note(done);
    this.applied();
  }

  async #save() {
    const text = `${JSON.stringify(savedTuning(...(await this.#read())), null, 2)}\n`;
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    el("a", { href, download: `${this.#world}-tuning.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    note(this.#isEdited() ? "Saved, without the edits that are not applied yet." : "Saved.");
  }

  /** @param {HTMLInputElement} input */
  async #load(input) {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    const content = await file
      .text()
      .then(JSON.parse)
      .catch(() => undefined);
    if (!["arsenal", "lane", "rules"].some((key) => content?.[key]))
      return note(`${file.name} is not JSON with an arsenal, lane or rules.`, true);
    // Only an arsenal can be converted from another frame.
    const isWhole = (content.frame ?? this.#frame) === this.#frame;
    await this.#send(
      isWhole ? content : { arsenal: content.arsenal },
      isWhole
        ? `Loaded ${file.name}.`
        : `Loaded the arsenal of ${file.name}. Its lane settings and rules are for another frame.`,
    );
  }
}
