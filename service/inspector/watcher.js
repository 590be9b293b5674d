// Polls one world's view, no faster than the page can draw it.
import { asFailure, Failure, send, worldPath } from "./daemon.js";

const LIVE_MS = 33;
const STILL_MS = 200;
const RETRY_MS = 1000;

/**
 * @typedef {object} Audience
 * @property {() => Partial<Api.View>} question What to ask besides.
 * @property {(view: Api.ViewReply, isFirst: boolean) => void} seen `isFirst` is true for the first
 *   view of a world, and again whenever it has been replaced.
 * @property {(view: Api.ViewReply) => void} glimpsed A view that was asked for during a pause. Its
 *   events and recorded lanes will come again.
 * @property {() => void} unchanged The daemon has answered, with nothing new.
 * @property {(failure: Failure) => void} failed
 */

export class Watcher {
  /** @type {{world: Api.World, seq: number, laneSeq: number, rewindSeq: number} |
   *   undefined} */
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
    if (!isPaused) this.refresh();
  }

  /** Takes one view now. During a pause it is only glimpsed. */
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
      const usual = Math.max(period - spent, Math.min(2 * spent, RETRY_MS));
      const rest = this.#isWanted && period < RETRY_MS ? 0 : usual;
      await new Promise((resolve) => {
        this.#wake = () => resolve(undefined);
        setTimeout(resolve, rest);
      });
      await new Promise(requestAnimationFrame); // None comes while the tab is hidden.
    }
  }

  /** @returns {Promise<number>} Milliseconds from this poll to the next. */
  async #poll() {
    const isGlimpse = this.#isWanted && this.#isPaused;
    this.#isWanted = false;
    const request = {
      ...this.audience.question(),
      after: this.#last?.seq,
      lanes_after: this.#last?.laneSeq,
      rewinds_after: this.#last?.rewindSeq,
    };
    /** @param {Failure} failure */
    const fail = (failure) => {
      this.#lastText = "";
      this.#isWanted ||= this.#isPaused; // So that even a pause learns when the daemon is back.
      if (!this.#isStopped) this.audience.failed(failure);
    };
    let text;
    try {
      const late = () => fail(new Failure(0, "The daemon does not answer."));
      text = await (await send("POST", `${worldPath(this.id)}/view`, request, late)).text();
    } catch (thrown) {
      fail(asFailure(thrown));
      return RETRY_MS;
    }
    if (this.#isStopped) return 0;
    if (!this.#isPaused && text !== this.#lastText) return this.#take(text);
    if (!this.#isPaused) this.audience.unchanged();
    else if (isGlimpse) this.audience.glimpsed(JSON.parse(text));
    return STILL_MS;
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
        view.lane_seq < last.laneSeq ||
        view.rewind_seq < last.rewindSeq)
    ) {
      this.#last = undefined; // Its numbers have begun again, so ask from the start.
      this.refresh();
      return 0;
    }
    const { world, seq, lane_seq: laneSeq, rewind_seq: rewindSeq } = view;
    this.#last = { world, seq, laneSeq, rewindSeq };
    this.#lastText = text;
    this.audience.seen(view, !last);
    return LIVE_MS;
  }
}
