// What the Tune panel shows of the way that weapons and bullets go together.
import { byId, el, syncOptions } from "./dom.js";
import { valueAt } from "./edits.js";
import { plotSpray } from "./spray_plot.js";

/** @typedef {import("./patch.js").Fields} Fields */
/** @typedef {import("./patch.js").Subject} Subject */

const MOST_LAUNCHERS = 6;

/** @type {(tuning: Fields, from: Subject, bullet: string) => boolean} */
const launches = (tuning, from, bullet) =>
  JSON.stringify(valueAt(tuning, from.path)).includes(`"bullet":"${bullet}"`);

/**
 * Links to the bullets that the subject launches, and to what launches it.
 * @param {Fields} tuning
 * @param {Subject[]} subjects
 * @param {Subject} subject
 * @param {(other: Subject) => void} chosen
 */
export function showRelated(tuning, subjects, subject, chosen) {
  /** @type {(from: Subject, to: Subject) => boolean} */
  const leadsTo = (from, to) => to.group === "bullets" && launches(tuning, from, to.name);
  /** @type {(sign: string) => (other: Subject) => HTMLElement} */
  const link = (sign) => (other) =>
    el("button", { onclick: () => chosen(other) }, `${sign} ${other.name}`);
  byId("related").replaceChildren(
    ...subjects
      .filter((other) => leadsTo(other, subject))
      .slice(0, MOST_LAUNCHERS)
      .map(link("←")),
    ...subjects.filter((other) => leadsTo(subject, other)).map(link("→")),
  );
}

/**
 * A weapon's damage belongs to its bullets, but is what people come to its form for.
 * @param {import("./form.js").Form} form
 * @param {Subject[]} subjects
 * @param {Subject} weapon
 * @returns {HTMLElement[]}
 */
export function damageFields(form, subjects, weapon) {
  const { description, draft } = form.sheet;
  /** @type {Api.Mode[]} */
  const modes = weapon.group === "weapons" ? (valueAt(draft, weapon.path).modes ?? []) : [];
  return [...new Set(modes.map(({ bullet }) => bullet))].flatMap((name) => {
    const bullet = subjects.find((each) => each.group === "bullets" && each.name === name);
    if (!bullet) return [];
    const { count = 1, attack } = valueAt(draft, bullet.path);
    /** @type {(...keys: string[]) => HTMLElement} */
    const field = (...keys) =>
      form.member(
        keys.slice(1).join(" "),
        keys.reduce(
          (outer, key) => description.resolve(description.resolve(outer).properties?.[key]),
          bullet.schema,
        ),
        [...bullet.path, ...keys],
      );
    const sharers = subjects
      .filter((other) => other !== weapon && launches(draft, other, bullet.name))
      .map((other) => other.name);
    const shared = sharers.slice(0, MOST_LAUNCHERS).join(", ");
    const heading =
      (count > 1 ? `Each of ${count} × ${name}` : `Each ${name}`) +
      (shared && `, shared with ${shared}${sharers.length > MOST_LAUNCHERS ? " and more" : ""}`);
    return el(
      "div",
      { className: "damage" },
      el("p", { className: "hint" }, heading),
      field("attack", "damage"),
      ...(attack?.splash ? [field("attack", "splash", "damage")] : []),
    );
  });
}

/**
 * Plots a weapon's mode, or a mode that fires the bullet.
 * @param {Fields} tuning
 * @param {Subject} subject
 */
export function showSpray({ arsenal }, subject) {
  const select = byId("spray-mode", HTMLSelectElement);
  /** @type {[string, Api.Weapon][]} */
  const weapons = Object.entries(arsenal.weapons);
  const isWeapon = subject.group === "weapons";
  const modes = weapons
    .flatMap(([name, weapon]) => (weapon.modes ?? []).map((mode, i) => ({ name, weapon, mode, i })))
    .filter(({ name, mode }) =>
      isWeapon
        ? name === subject.name
        : subject.group === "bullets" && mode.bullet === subject.name,
    );
  const names = modes.map(({ name, i }) => `${isWeapon ? "mode" : name} ${i}`);
  const chosen = Math.max(names.indexOf(select.value), 0);
  byId("spray").hidden = modes.length === 0;
  if (modes.length === 0) return;
  select.hidden = modes.length === 1;
  syncOptions(
    select,
    names.map((name) => [name, name]),
    names[chosen],
  );
  const { weapon, mode } = modes[chosen];
  plotSpray(mode, arsenal.bullets[mode.bullet ?? ""] ?? {}, weapon.magazine ?? 0);
}
