// A world's obstacles from one view to the next: where each stands, and which of them move.

/** @typedef {Api.ObstacleView & {material?: string, team?: number}} Placed */
/** @typedef {{still: Placed[], movers: Placed[]}} Obstacles */

const MOVER_SECONDS = 2;

/**
 * The daemon poses meshes and shapes. A box is simple enough as it was given.
 * @param {Api.Obstacle} obstacle
 * @returns {Api.ObstacleView}
 */
function placedBox({ id, min, max, center = [0, 0, 0], half_size: half = [0, 0, 0], rotation }) {
  const box =
    min && max
      ? {
          center: min.map((low, i) => (low + max[i]) / 2),
          half_size: min.map((low, i) => (max[i] - low) / 2),
        }
      : { center, half_size: half, rotation };
  return { id, center: box.center, solids: [{ box }] };
}

export class ObstacleTracker {
  /** @type {Map<number, {text: string, placed: Placed, movedAt: number}>} */
  #known = new Map();

  /**
   * An obstacle that has not changed stays the same object, so lists are cheap to compare and keep.
   * @param {Api.ViewReply} view
   * @param {boolean} isFirst
   * @returns {Obstacles}
   */
  update({ world, obstacles }, isFirst) {
    const posed = new Map(obstacles.map((each) => [each.id, each]));
    const before = isFirst ? new Map() : this.#known;
    this.#known = new Map(
      world.obstacles.map((obstacle) => {
        const placed = {
          ...(posed.get(obstacle.id) ?? placedBox(obstacle)),
          material: obstacle.material,
          team: obstacle.team,
        };
        const [text, old] = [JSON.stringify(placed), before.get(obstacle.id)];
        if (old?.text === text) return [obstacle.id, old];
        return [obstacle.id, { text, placed, movedAt: old ? world.time : -Infinity }];
      }),
    );
    /** @param {boolean} isMoving */
    const those = (isMoving) =>
      [...this.#known.values()]
        .filter(({ movedAt }) => world.time - movedAt < MOVER_SECONDS === isMoving)
        .map(({ placed }) => placed);
    return { still: those(false), movers: those(true) };
  }
}
