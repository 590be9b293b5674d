// The daemon's capsules, spheres and boxes, in the picture's space.
import { Box3, Matrix4, Quaternion, Ray, Vector3 } from "./three.module.js";

/** @typedef {import("./space.js").Space} Space */

/**
 * A sphere is a capsule whose ends meet. A box's axes reach from its centre to its faces.
 * @typedef {{a: Vector3, b: Vector3, radius: number}} Capsule
 * @typedef {{centre: Vector3, axes: Vector3[]}} Box
 * @typedef {Capsule | Box} Solid
 */

/** @param {number[]} [rotation] */
export const turnOf = (rotation = [0, 0, 0, 1]) => new Quaternion().fromArray(rotation).normalize();

/**
 * @param {Partial<Api.Shape>} shape In the world's x, y and z.
 * @param {Space} space
 * @returns {Solid}
 */
export function solidOf({ capsule, sphere, box }, space) {
  if (box) {
    const axes = box.half_size.map((half, axis) => {
      const along = new Vector3().setComponent(axis, half).applyQuaternion(turnOf(box.rotation));
      return space.vector(along.toArray());
    });
    return { centre: space.point(box.center), axes };
  }
  const [a, b] = [capsule?.a, capsule?.b].map((end) => space.point(end ?? sphere?.center ?? []));
  return { a, b, radius: space.metres((capsule ?? sphere)?.radius ?? 0) };
}

/**
 * Bits 4, 2 and 1 of a corner's index say on which side of each axis it is.
 * @param {Box} box
 */
export const cornersOf = ({ centre, axes }) =>
  Array.from({ length: 8 }, (_, corner) =>
    axes.reduce(
      (at, axis, i) => at.addScaledVector(axis, corner & (4 >> i) ? 1 : -1),
      centre.clone(),
    ),
  );

export const BOX_TRIANGLES = [
  0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7,
  1, 7, 3,
];

/**
 * Points whose hull holds most of it: enough to place a label or a camera.
 * @param {Solid} solid
 */
export const extremesOf = (solid) =>
  "axes" in solid
    ? cornersOf(solid)
    : [solid.a, solid.b].flatMap((end) =>
        [-1, 1].map((side) => end.clone().setY(end.y + side * solid.radius)),
      );

/**
 * How far along the ray it comes within `slack` of the solid, or Infinity.
 * @param {Ray} ray
 * @param {Solid} solid
 * @param {number} slack
 */
export function rayMeets(ray, solid, slack) {
  if ("axes" in solid) {
    const [x, y, z] = solid.axes.map((axis) => axis.clone().setLength(axis.length() + slack));
    if (x.dot(y.clone().cross(z)) === 0) return Infinity;
    const place = new Matrix4().makeBasis(x, y, z).setPosition(solid.centre);
    const unit = new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1));
    const local = new Ray().copy(ray).applyMatrix4(new Matrix4().getInverse(place));
    const met = local.intersectBox(unit, new Vector3());
    return met ? met.applyMatrix4(place).distanceTo(ray.origin) : Infinity;
  }
  const onRay = new Vector3();
  const gap = solid.a.equals(solid.b)
    ? ray.closestPointToPoint(solid.a, onRay).distanceTo(solid.a)
    : Math.sqrt(Math.max(ray.distanceSqToSegment(solid.a, solid.b, onRay), 0));
  return gap <= solid.radius + slack ? onRay.distanceTo(ray.origin) : Infinity;
}
