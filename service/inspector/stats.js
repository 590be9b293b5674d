// The world's dump, with a small chart for each figure.
import { describe } from "./description.js";
import { byId, el, setText, svg } from "./dom.js";
import { brief, spaced } from "./moment.js";

const SAMPLE_MS = 500;
const SAMPLES = 60;
const [WIDTH, HEIGHT] = [72, 18];

class Row {
  /** @type {number[]} */
  #history = [];
  #last = NaN;
  #value = el("strong");
  #rate = el("span", { className: "hint" });
  #line = svg("path");

  /**
   * @param {string} name
   * @param {string} help A figure that says "now" is charted as it is, and any other by its rate.
   * @param {(stats: any) => number} read
   */
  constructor(name, help, read) {
    this.read = read;
    this.isGauge = /\bnow\b/.test(help);
    this.element = el(
      "div",
      { className: "stat", title: help },
      el("span", {}, spaced(name)),
      this.#value,
      svg("svg", { "aria-hidden": "true" }, this.#line),
      this.#rate,
    );
  }

  forget() {
    this.#history = [];
    this.#last = NaN;
  }

  /**
   * @param {Api.Stats} stats
   * @param {number} seconds Since the last sample.
   */
  sample(stats, seconds) {
    const value = this.read(stats);
    const point = this.isGauge ? value : (value - this.#last) / seconds;
    this.#last = value;
    if (!Number.isNaN(point)) this.#history = [...this.#history.slice(1 - SAMPLES), point];
  }

  show() {
    const history = this.#history;
    const top = Math.max(...history, 1);
    const rate = history.at(-1) ?? 0;
    const x = (/** @type {number} */ i) =>
      WIDTH - ((history.length - 1 - i) * WIDTH) / (SAMPLES - 1);
    const points = history.map(
      (value, i) => `L${x(i)} ${HEIGHT - 1 - ((HEIGHT - 2) * value) / top}`,
    );
    this.#line.setAttribute("d", `M${x(0)} ${HEIGHT + 1}${points.join("")}V${HEIGHT + 1}`);
    setText(this.#value, Number.isNaN(this.#last) ? "" : this.#last.toLocaleString("en"));
    setText(
      this.#rate,
      this.isGauge ? "now" : rate >= 1000 ? `${brief(rate / 1000, 0)}k/s` : `${brief(rate, 0)}/s`,
    );
  }
}

export class Stats {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Api.Stats | undefined} */
  #latest;
  #sampledAt = 0;

  constructor() {
    setInterval(() => this.#sample(), SAMPLE_MS);
  }

  /**
   * @param {Api.Stats} stats
   * @param {boolean} isFirst
   */
  update(stats, isFirst) {
    if (isFirst) this.#rows.forEach((row) => row.forget());
    if (this.#rows.length === 0)
      describe().then(
        (description) => this.#lay(description),
        () => {},
      );
    this.#latest = stats;
  }

  /** Stops the charts until the next update. */
  hold() {
    this.#latest = undefined;
  }

  /** @param {import("./description.js").Description} description */
  #lay(description) {
    if (this.#rows.length) return;
    const fields = description.fields(description.schemas.Stats);
    /** @type {(title: string, members: typeof fields, within: (stats: any) => any) => void} */
    const group = (title, members, within) => {
      const rows = members
        .filter(([, field]) => !field.properties)
        .map(
          ([name, field]) => new Row(name, field.description ?? "", (stats) => within(stats)[name]),
        );
      this.#rows.push(...rows);
      byId("stats").append(el("h2", {}, title), ...rows.map(({ element }) => element));
    };
    group("World", fields, (stats) => stats);
    for (const [name, field] of fields)
      if (field.properties) group(spaced(name), description.fields(field), (stats) => stats[name]);
    byId("stats").append(
      el(
        "p",
        { className: "hint" },
        `The charts cover ${(SAMPLES * SAMPLE_MS) / 1000} s. Looking is not counted.`,
      ),
    );
  }

  #sample() {
    const now = performance.now();
    if (!this.#latest || document.hidden) return;
    for (const row of this.#rows) row.sample(this.#latest, (now - this.#sampledAt) / 1000);
    this.#sampledAt = now;
    this.show();
  }

  show() {
    if (!byId("stats").hidden) this.#rows.forEach((row) => row.show());
  }
}
