// Polls one world's view, no faster than the page can draw it.
import { asFailure, send, worldPath } from "./daemon.js";

const LIVE_MS = 33;
const STILL_MS = 200;
const RETRY_MS = 1000;

/**
 * @typedef {object} Audience
 * @property {() => Partial<Api.View>} question What to ask besides.
 * @property {(view: Api.ViewReply, isFirst: boolean) => void} seen `isFirst` is true for the first
 *   view of a world, and again whenever it has been replaced.
 * @property {(failure: import("./daemon.js").Failure) => void} failed
 */

export class Watcher {
  /** @type {{world: Api.World, seq: number, laneSeq: number} | undefined} */
  #last;
  #lastText = "";
  #isStopped = false;
  #isPaused = false;
  #isWanted = true;
  #wake = () => {};

  /**
   * @param {string} id
   * @param {Audience} audience
   */
  constructor(id, audience) {
    this.id = id;
    this.audience = audience;
    void this.#run();
  }

  stop() {
    this.#isStopped = true;
    this.#wake();
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.#isPaused = isPaused;
    if (!isPaused) this.#wake();
  }

  /** Takes one view now, even while paused. */
  refresh() {
    this.#isWanted = true;
    this.#lastText = "";
    this.#wake();
  }

  async #run() {
    while (!this.#isStopped) {
      const began = performance.now();
      const period = this.#isPaused && !this.#isWanted ? RETRY_MS : await this.#poll();
      const spent = performance.now() - began;
      // A large world costs the daemon and the page more, so it is asked for less often.
      const rest = this.#isWanted ? 0 : Math.max(period - spent, Math.min(2 * spent, RETRY_MS));
      await new Promise((resolve) => {
        this.#wake = () => resolve(undefined);
        setTimeout(resolve, rest);
      });
      await new Promise(requestAnimationFrame); // None comes while the tab is hidden.
    }
  }

  /** @returns {Promise<number>} Milliseconds from this poll to the next. */
  async #poll() {
    const wasWanted = this.#isWanted;
    this.#isWanted = false;
    const request = {
      ...this.audience.question(),
      after: this.#last?.seq,
      lanes_after: this.#last?.laneSeq,
    };
    let text;
    try {
      text = await (await send("POST", `${worldPath(this.id)}/view`, request)).text();
    } catch (thrown) {
      this.#lastText = "";
      if (!this.#isStopped) this.audience.failed(asFailure(thrown));
      return RETRY_MS;
    }
    const isUnwanted = this.#isStopped || (this.#isPaused && !wasWanted);
    return isUnwanted || text === this.#lastText ? STILL_MS : this.#take(text);
  }

  /** @param {string} text */
  #take(text) {
    /** @type {Api.ViewReply} */
    const view = JSON.parse(text);
    const last = this.#last;
    if (
      last &&
      (view.world.epoch !== last.world.epoch ||
        view.seq < last.seq ||
        view.world.time < last.world.time ||
        view.lane_seq < last.laneSeq)
    ) {
      this.#last = undefined; // Its numbers have begun again, so ask from the start.
      this.refresh();
      return 0;
    }
    this.#last = { world: view.world, seq: view.seq, laneSeq: view.lane_seq };
    this.#lastText = text;
    this.audience.seen(view, !last);
    return LIVE_MS;
  }
}
