// The log of events, newest first.
import { byId, el, setText, syncChildren } from "./dom.js";
import { eventWords } from "./event_words.js";
import { counted, spaced } from "./moment.js";
import { milliseconds, rewoundHitOf } from "./rewound_hit.js";

const MOST_ROWS = 150;
const REPEAT_SECONDS = 2;
const NOTABLE = [
  "hit",
  "death",
  "obstacle_broken",
  "damage",
  "heal",
  "effect",
  "shot_held",
  "dry_fire",
  "overload",
];

/** @type {Record<string, (event: Api.Event) => boolean>} */
const FILTERS = {
  notable: ({ type }) => NOTABLE.includes(type),
  hits: ({ type }) => type === "hit",
  all: () => true,
};

/** @typedef {import("./rewound_hit.js").RewoundHit} RewoundHit */

/**
 * @typedef {object} Row
 * @property {Api.Event} event
 * @property {string} what
 * @property {string} why
 * @property {number} times
 * @property {RewoundHit} [rewound]
 */

/**
 * @param {Row} row
 * @param {(rewound: RewoundHit) => void} picked
 */
function rowElement({ event, what, why, times, rewound }, picked) {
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
  if (!rewound) return item;
  const title = "Show what the shooter saw";
  item.append(el("button", { title }, `⟲ rewound ${milliseconds(rewound.hit.rewind ?? 0)}`));
  item.className = "rewound";
  item.onclick = () => picked(rewound);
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

  /** @param {(rewound: RewoundHit) => void} picked */
  constructor(picked) {
    this.picked = picked;
    this.#filter.addEventListener("change", () => this.#show());
  }

  /**
   * @param {import("./moment.js").Moment} moment
   * @param {boolean} isFirst
   */
  update(moment, isFirst) {
    if (isFirst) this.#rows = {};
    this.#missed = isFirst ? 0 : this.#missed + moment.view.missed;
    /** @type {Map<Api.Event, RewoundHit>} By hit. A death shares that of its hit. */
    const rewinds = new Map();
    const hits = moment.view.events.flatMap((event) => (event.type === "hit" ? [event] : []));
    for (const hit of hits.slice(-MOST_ROWS))
      if (hit.rewind) rewinds.set(hit, rewoundHitOf(hit, moment));
    for (const [name, passes] of Object.entries(FILTERS)) {
      const rows = (this.#rows[name] ??= []);
      for (const event of moment.view.events.filter(passes).slice(-MOST_ROWS)) {
        const [what, why = ""] = eventWords(event, moment);
        const cause =
          event.type === "death" &&
          hits.findLast(
            (hit) => hit.seq < event.seq && hit.victim === event.victim && hit.time === event.time,
          );
        addRow(rows, { event, what, why, times: 1, rewound: rewinds.get(cause || event) });
      }
    }
    if (isFirst) byId("events").replaceChildren();
    this.#show();
  }

  #show() {
    const rows = this.#rows[this.#filter.value] ?? [];
    syncChildren(
      byId("events"),
      rows,
      (row) => `${row.event.seq} ${row.times}`,
      (row) => rowElement(row, this.picked),
    );
    setText(byId("log-missed"), this.#missed ? `${counted(this.#missed, "event")} skipped` : "");
  }
}
