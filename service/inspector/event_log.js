// The log of events, newest first.
import { byId, el, setText, syncChildren } from "./dom.js";
import { eventWords } from "./event_words.js";
import { counted, spaced } from "./moment.js";

const MOST_ROWS = 150;
const REPEAT_SECONDS = 2;
const NOTABLE = ["hit", "death", "heal", "effect", "shot_held", "dry_fire", "overload"];

/** @type {Record<string, (event: Api.Event) => boolean>} */
const FILTERS = {
  notable: ({ type }) => NOTABLE.includes(type),
  hits: ({ type }) => type === "hit",
  all: () => true,
};

/** @typedef {{event: Api.Event, what: string, why: string, times: number}} Row */

/** @param {Row} row */
function rowElement({ event, what, why, times }) {
  const item = el(
    "li",
    {},
    el("time", {}, event.time.toFixed(2)),
    el("span", { className: "type" }, spaced(event.type)),
    el(
      "span",
      { className: "text" },
      times > 1 ? `${what} ${times} times ` : `${what} `,
      el("small", {}, why),
    ),
  );
  item.dataset.type = event.type;
  return item;
}

/**
 * A shooter who keeps being held for one reason has one row.
 * @param {Row[]} rows
 * @param {Row} row
 */
function addRow(rows, row) {
  const earlier =
    row.event.type !== "shot_held"
      ? -1
      : rows.findIndex(
          ({ event, what, why }) =>
            what === row.what && why === row.why && row.event.time - event.time < REPEAT_SECONDS,
        );
  if (earlier >= 0) row.times += rows.splice(earlier, 1)[0].times;
  rows.unshift(row);
  rows.splice(MOST_ROWS);
}

export class EventLog {
  /** @type {Record<string, Row[]>} Each filter has its own, so common events push out no others. */
  #rows = {};
  #missed = 0;
  #filter = byId("log-filter", HTMLSelectElement);

  constructor() {
    this.#filter.addEventListener("change", () => this.#show());
  }

  /**
   * @param {import("./moment.js").Moment} moment
   * @param {boolean} isFirst
   */
  update(moment, isFirst) {
    if (isFirst) this.#rows = {};
    this.#missed = isFirst ? 0 : this.#missed + moment.view.missed;
    for (const [name, passes] of Object.entries(FILTERS)) {
      const rows = (this.#rows[name] ??= []);
      for (const event of moment.view.events.filter(passes).slice(-MOST_ROWS)) {
        const [what, why = ""] = eventWords(event, moment);
        addRow(rows, { event, what, why, times: 1 });
      }
    }
    if (isFirst) byId("events").replaceChildren();
    this.#show();
  }

  #show() {
    const rows = this.#rows[this.#filter.value] ?? [];
    syncChildren(byId("events"), rows, (row) => `${row.event.seq} ${row.times}`, rowElement);
    setText(byId("log-missed"), this.#missed ? `${counted(this.#missed, "event")} skipped` : "");
  }
}
