// Which shot is being looked at: its shooter, target and mode.
import { byId, syncOptions } from "./dom.js";

const MOST_OPTIONS = 256;

/** @typedef {import("./moment.js").Moment} Moment */

export class Choice {
  /** @type {number | undefined} */
  shooter;
  /** @type {number | undefined} */
  target;
  /** Until the user chooses, or a caller's lane shows who is aiming at whom, it is a guess. */
  #isGuess = true;
  /** @type {Moment | undefined} */
  #moment;
  /** @type {Api.LaneView[]} */
  #lanes = [];
  #selects = {
    shooter: byId("shooter", HTMLSelectElement),
    target: byId("target", HTMLSelectElement),
  };
  #flight = byId("flight", HTMLInputElement);
  #mode = byId("mode", HTMLInputElement);

  /** @param {(picked?: number) => void} changed Gets the actor, if the user picked one. */
  constructor(changed) {
    this.changed = changed;
    for (const [role, select] of Object.entries(this.#selects)) {
      select.addEventListener("change", () =>
        this.pick(Number(select.value) || undefined, role === "target"),
      );
    }
    for (const input of [this.#flight, this.#mode])
      input.addEventListener("input", () => changed());
  }

  reset() {
    this.shooter = this.target = this.#moment = undefined;
    this.#isGuess = true;
    this.#mode.value = "0";
  }

  /** What the shooter holds. */
  get weapon() {
    return this.#moment?.actors.get(this.shooter)?.held;
  }

  /** Why there is no query although both actors are picked, or else empty. */
  get fault() {
    const isMode = this.#mode.validity.valid && Number.isSafeInteger(this.#mode.valueAsNumber);
    return isMode ? "" : "A mode is a whole number, from 0.";
  }

  /** @returns {Partial<Api.LaneQuery> | undefined} */
  get query() {
    const { shooter, target } = this;
    if (!shooter || !target || this.fault) return undefined;
    const mode = Number(this.#mode.value);
    return { shooter, target, mode, flight: this.#flight.checked && Boolean(this.weapon) };
  }

  /**
   * @param {number | undefined} id
   * @param {boolean} asTarget
   */
  pick(id, asTarget) {
    this.#isGuess = false;
    if (asTarget) this.target = id;
    else this.#aim(id);
    this.#show();
    this.changed(id);
  }

  /**
   * @param {Moment} moment
   * @param {Api.LaneView[]} lanes
   */
  update(moment, lanes) {
    [this.#moment, this.#lanes] = [moment, lanes];
    const before = JSON.stringify(this.query);
    if (this.#isGuess) {
      const { actors } = moment.view.world;
      const aiming = new Set(lanes.filter(({ target }) => target).map(({ shooter }) => shooter));
      const busy = actors.find(({ id }) => aiming.has(id));
      this.#isGuess = !busy;
      if (busy || !moment.actors.has(this.shooter) || !moment.actors.has(this.target))
        this.#aim((busy ?? actors.find(({ held, alive }) => held && alive) ?? actors[0])?.id);
    }
    this.#show();
    if (JSON.stringify(this.query) !== before) this.changed();
  }

  /**
   * The target is the one that callers ask about, or else the nearest enemy.
   * @param {number | undefined} shooter
   */
  #aim(shooter) {
    const me = this.#moment?.actors.get(shooter);
    /** @param {Api.Actor} other */
    const away = (other) => Math.hypot(...other.position.map((x, i) => x - (me?.position[i] ?? 0)));
    const enemies = this.#moment?.view.world.actors.filter(
      ({ id, team, alive }) =>
        me && alive && id !== shooter && (team === undefined || team !== me.team),
    );
    this.shooter = shooter;
    this.target =
      this.#lanes.filter((lane) => lane.shooter === shooter && lane.target).at(-1)?.target ??
      enemies?.sort((a, b) => away(a) - away(b))[0]?.id;
    this.#mode.value = "0";
  }

  #show() {
    const moment = this.#moment;
    if (!moment) return;
    const listed = moment.view.world.actors.slice(0, MOST_OPTIONS).map(({ id }) => id);
    for (const role of /** @type {const} */ (["shooter", "target"])) {
      const ids = [...new Set([undefined, ...listed, this[role]])];
      syncOptions(
        this.#selects[role],
        ids.map((id) => [String(id ?? ""), moment.name(id)]),
        String(this[role] ?? ""),
      );
    }
    this.#flight.disabled = !this.weapon;
  }
}
