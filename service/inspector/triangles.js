// The map as loose triangles in the picture's space: a level's, and the obstacles'.
import { BOX_TRIANGLES, cornersOf } from "./solids.js";
import { Vector3 } from "./three.module.js";

/** @typedef {{corners: Float32Array, materials: Uint8Array}} Triangles One material a corner. */

const VERTEX_BYTES = 12;
const FACE_BYTES = 17;
const SIDES = 16;
const CAP_RINGS = 4;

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
 * @param {(vertex: number[]) => Vector3} place
 */
export function levelTriangles(file, place) {
  const head = new TextDecoder("latin1").decode(file.slice(0, 512));
  const found = /element vertex (\d+)\n.*?element face (\d+)\n.*?end_header\n/s.exec(head);
  if (!found) throw new Error("the level is not PLY");
  const [vertexCount, count] = [Number(found[1]), Number(found[2])];
  const data = new DataView(file, found.index + found[0].length);
  const vertices = new Float32Array(3 * vertexCount);
  for (let i = 0; i < vertexCount; i++) {
    const given = [0, 4, 8].map((axis) => data.getFloat32(i * VERTEX_BYTES + axis, true));
    place(given).toArray(vertices, 3 * i);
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

/** @param {import("./solids.js").Capsule} capsule */
function capsuleCorners({ a, b, radius }) {
  const axis = a.equals(b) ? new Vector3(0, 1, 0) : b.clone().sub(a).normalize();
  const side = new Vector3(...(Math.abs(axis.y) < 0.9 ? [0, 1, 0] : [1, 0, 0]))
    .cross(axis)
    .normalize();
  /** @type {(ring: number, step: number) => Vector3} Rings run from pole to pole. */
  const at = (ring, step) => {
    const isFirst = ring <= CAP_RINGS;
    const latitude = ((ring - CAP_RINGS - (isFirst ? 0 : 1)) / CAP_RINGS) * (Math.PI / 2);
    return side
      .clone()
      .applyAxisAngle(axis, (2 * Math.PI * step) / SIDES)
      .multiplyScalar(radius * Math.cos(latitude))
      .addScaledVector(axis, radius * Math.sin(latitude))
      .add(isFirst ? a : b);
  };
  return Array.from({ length: (2 * CAP_RINGS + 1) * SIDES }, (_, quad) => {
    const [ring, step] = [Math.floor(quad / SIDES), quad % SIDES];
    const [p, q, r, s] = [
      at(ring, step),
      at(ring, step + 1),
      at(ring + 1, step + 1),
      at(ring + 1, step),
    ];
    return [p, q, r, p, r, s];
  }).flat();
}

/** @param {{solid: import("./solids.js").Solid, material: string}[]} parts */
export function solidTriangles(parts) {
  const surfaces = parts.map(({ solid }) => {
    if (!("axes" in solid)) return capsuleCorners(solid);
    const corners = cornersOf(solid);
    return BOX_TRIANGLES.map((corner) => corners[corner]);
  });
  const { corners, materials } = emptyTriangles(
    surfaces.reduce((sum, { length }) => sum + length, 0) / 3,
  );
  let at = 0;
  for (const [i, surface] of surfaces.entries()) {
    const shade = [...parts[i].material].reduce((sum, c) => sum + c.charCodeAt(0), 0);
    for (const corner of surface) {
      corner.toArray(corners, 3 * at);
      materials[at++] = shade;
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
