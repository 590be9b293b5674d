// The recorded lanes that are still current: the latest answer to each question.

export const LANE_SECONDS = 1.5;
const MOST_LANES = 1024;

/** @param {Api.LaneView} lane */
const questionOf = ({ shooter, target, weapon, flight, only_if_clear: isShot, elsewhere }) =>
  [shooter, target, weapon, flight, isShot, elsewhere].join();

export class LaneBoard {
  /** @type {Map<string, Api.LaneView>} In order of arrival. */
  #lanes = new Map();

  clear() {
    this.#lanes.clear();
  }

  /**
   * Lanes to a point or from an `origin` differ only in their ends, so all of one moment are kept,
   * until the same is asked at a later one.
   * @param {Api.LaneView[]} recorded
   * @param {number} now
   */
  update(recorded, now) {
    /** @type {Map<string, number>} */
    const latest = new Map();
    for (const lane of recorded) {
      const ends = lane.target && !lane.elsewhere ? "" : `${lane.path[0]} ${lane.path.at(-1)}`;
      const key = `${questionOf(lane)} ${ends}`;
      this.#lanes.delete(key);
      this.#lanes.set(key, lane);
      latest.set(questionOf(lane), lane.time);
    }
    const arrived = new Set(recorded);
    for (const [key, lane] of this.#lanes) {
      const isOutdated = lane.time < (latest.get(questionOf(lane)) ?? -Infinity);
      const isOld = now - lane.time > LANE_SECONDS && !arrived.has(lane);
      if (isOutdated || isOld || this.#lanes.size > MOST_LANES) this.#lanes.delete(key);
    }
  }

  /** Oldest first. */
  get lanes() {
    return [...this.#lanes.values()];
  }
}
