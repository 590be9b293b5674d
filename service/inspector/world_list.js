// The list of worlds.
import { asFailure, call } from "./daemon.js";
import { byId, el, setText, syncChildren } from "./dom.js";
import { counted } from "./moment.js";

const PERIOD_MS = 1500;
const MOST_ROWS = 100;
const FEW_WORLDS = 8;

/** @param {Api.WorldSummary} world */
const summary = (world) =>
  world.unavailable
    ? "unavailable"
    : `${counted(world.actor_count, "actor")} · ${counted(world.bullet_count, "bullet")}`;

export class WorldList {
  /** @type {Api.WorldSummary[]} */
  #worlds = [];
  #chosen = "";
  #filter = byId("world-filter", HTMLInputElement);

  /** @param {(id: string) => void} picked */
  constructor(picked) {
    this.picked = picked;
    this.#filter.addEventListener("input", () => this.#show());
  }

  /**
   * Keeps the list up to date for good.
   * @param {(worlds: Api.WorldSummary[]) => void} listed
   * @param {(failure: import("./daemon.js").Failure) => void} failed
   */
  async follow(listed, failed) {
    for (;;) {
      try {
        this.#worlds = (await call("GET", "v1/worlds")).worlds;
        this.#show();
        listed(this.#worlds);
      } catch (thrown) {
        failed(asFailure(thrown));
      }
      await new Promise((resolve) => setTimeout(resolve, PERIOD_MS));
      await new Promise(requestAnimationFrame); // None comes while the tab is hidden.
    }
  }

  /** @param {string} id */
  mark(id) {
    this.#chosen = id;
    if (this.#worlds.length > 0) this.#show();
  }

  #show() {
    const wanted = this.#filter.value.toLowerCase();
    const found = this.#worlds.filter(({ id }) => id.toLowerCase().includes(wanted));
    const more = found.length - MOST_ROWS;
    this.#filter.hidden = this.#worlds.length <= FEW_WORLDS && !wanted;
    setText(byId("more-worlds"), more > 0 ? `and ${more} more` : found.length ? "" : "None");
    syncChildren(
      byId("worlds"),
      found.slice(0, MOST_ROWS),
      ({ id }) => id,
      ({ id }) =>
        el(
          "li",
          {},
          el("button", { onclick: () => this.picked(id) }, el("strong", {}, id), el("small")),
        ),
      (item, world) => {
        const [button] = item.children;
        button.setAttribute("aria-current", String(world.id === this.#chosen));
        setText(button.children[1], summary(world));
      },
    );
  }
}
