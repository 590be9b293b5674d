// From a world's frame to the picture's: metres, with forward on X, up on Y and right on Z.
// Going by the frame's named directions shows a left-handed world the right way round too.
import { Matrix4, Vector3 } from "./three.module.js";

export const UP = new Vector3(0, 1, 0);

const ORIGIN_STEP = 1000;

export class Space {
  /**
   * @param {Api.Axes} axes
   * @param {ArrayLike<number>} [near] Where the action is. The picture's origin goes close to it,
   *   because the graphics card has only 24 bits for a coordinate.
   */
  constructor(axes, near = [0, 0, 0]) {
    this.perMetre = axes.per_metre;
    this.axes = [axes.forward, axes.up, axes.right].map((axis) => new Vector3().fromArray(axis));
    this.origin = this.vector(near).divideScalar(ORIGIN_STEP).round().multiplyScalar(ORIGIN_STEP);
  }

  /** @param {ArrayLike<number>} v */
  vector(v) {
    const given = new Vector3(v[0], v[1], v[2]).divideScalar(this.perMetre);
    const [forward, up, right] = this.axes;
    return given.set(given.dot(forward), given.dot(up), given.dot(right));
  }

  /** @param {ArrayLike<number>} p */
  point(p) {
    return this.vector(p).sub(this.origin);
  }

  /** Does to a point in the world what `point` does. */
  get matrix() {
    const [x, y, z] = [0, 1, 2].map((axis) =>
      this.vector([0, 1, 2].map((i) => Number(i === axis))),
    );
    return new Matrix4().makeBasis(x, y, z).setPosition(this.origin.clone().negate());
  }

  /** @param {number} length */
  metres(length) {
    return length / this.perMetre;
  }
}

/**
 * @param {Vector3} point
 * @param {number} height
 */
export const above = (point, height) => point.clone().addScaledVector(UP, height);
