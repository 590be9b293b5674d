// The map as loose triangles in the picture's space: a level's, and the obstacles'.
import { Quaternion, Vector3 } from "./three.module.js";

/** @typedef {import("./space.js").Space} Space */
/** @typedef {{corners: Float32Array, materials: Uint8Array}} Triangles One material a corner. */

const VERTEX_BYTES = 12;
const FACE_BYTES = 17;
const BOX_CORNERS = [
  0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7,
  1, 7, 3,
];

/**
 * @param {number} count
 * @returns {Triangles}
 */
export const emptyTriangles = (count = 0) => ({
  corners: new Float32Array(9 * count),
  materials: new Uint8Array(3 * count),
});

/**
 * @param {ArrayBuffer} file The PLY that the daemon writes.
 * @param {Space} space
 */
export function levelTriangles(file, space) {
  const head = new TextDecoder("latin1").decode(file.slice(0, 512));
  const found = /element vertex (\d+)\n.*?element face (\d+)\n.*?end_header\n/s.exec(head);
  if (!found) throw new Error("the level is not PLY");
  const [vertexCount, count] = [Number(found[1]), Number(found[2])];
  const data = new DataView(file, found.index + found[0].length);
  const vertices = new Float32Array(3 * vertexCount);
  for (let i = 0; i < vertexCount; i++) {
    const given = [0, 4, 8].map((axis) => data.getFloat32(i * VERTEX_BYTES + axis, true));
    space.point(given).toArray(vertices, 3 * i);
  }
  const { corners, materials } = emptyTriangles(count);
  for (let i = 0; i < 3 * count; i++) {
    const face = vertexCount * VERTEX_BYTES + Math.floor(i / 3) * FACE_BYTES + 1;
    const vertex = data.getUint32(face + 4 * (i % 3), true);
    for (let axis = 0; axis < 3; axis++) corners[3 * i + axis] = vertices[3 * vertex + axis];
    materials[i] = data.getUint32(face + 12, true);
  }
  return { corners, materials };
}

/**
 * In the world's own frame, where its rotation applies.
 * @param {Api.Obstacle} obstacle
 */
function boxCorners({ min, max, center, half_size: half, rotation = [0, 0, 0, 1] }) {
  const turn = new Quaternion().fromArray(rotation).normalize();
  return Array.from({ length: 8 }, (_, corner) => {
    const isHigh = [4, 2, 1].map((bit) => corner & bit);
    if (min && max) return isHigh.map((high, axis) => (high ? max : min)[axis]);
    const offset = isHigh.map((high, axis) => (high ? 1 : -1) * (half?.[axis] ?? 0));
    const middle = new Vector3().fromArray(center ?? [0, 0, 0]);
    return new Vector3().fromArray(offset).applyQuaternion(turn).add(middle).toArray();
  });
}

/**
 * @param {Api.Obstacle[]} obstacles
 * @param {Space} space
 */
export function obstacleTriangles(obstacles, space) {
  const { corners, materials } = emptyTriangles((obstacles.length * BOX_CORNERS.length) / 3);
  let at = 0;
  for (const obstacle of obstacles) {
    const box = boxCorners(obstacle).map((corner) => space.point(corner));
    const material = [...(obstacle.material ?? "")].reduce((sum, c) => sum + c.charCodeAt(0), 0);
    for (const corner of BOX_CORNERS) {
      box[corner].toArray(corners, 3 * at);
      materials[at++] = material;
    }
  }
  return { corners, materials };
}

/**
 * The height of the lowest triangle straight above a point, or Infinity.
 * @param {Triangles} triangles
 * @param {Vector3} point
 */
export function ceilingOver({ corners: c }, { x, y, z }) {
  /** @type {(from: number, to: number) => number} */
  const area = (from, to) => (c[from] - x) * (c[to + 2] - z) - (c[to] - x) * (c[from + 2] - z);
  let lowest = Infinity;
  for (let i = 0; i < c.length; i += 9) {
    const u = area(i + 3, i + 6);
    const v = area(i + 6, i);
    const w = area(i, i + 3);
    if (u * v < 0 || v * w < 0 || w * u < 0) continue;
    const height = (u * c[i + 1] + v * c[i + 4] + w * c[i + 7]) / (u + v + w);
    if (height > y && height < lowest) lowest = height;
  }
  return lowest;
}
