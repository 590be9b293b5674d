// Draws any number of capsules, boxes, tubes and lines in a few instanced batches. Each picture is
// painted afresh.
import { PATTERN } from "./looks.js";
import { BOX_TRIANGLES, cornersOf } from "./solids.js";
import * as THREE from "./three.module.js";

/** @typedef {THREE.Vector3} Point */
/** @typedef {{colour: THREE.Color, alpha?: number, pattern?: number}} Paint */

/** What one instance holds, as attributes and their sizes. */
const ROUND = { from: 4, to: 4, tint: 4, marks: 2 };
const BOXY = { centre: 3, axisX: 3, axisY: 3, axisZ: 3, tint: 4 };

// A vertex is an angle round the axis, which end it is at, and a latitude on that end's cap.
const VERTEX = `
  attribute vec4 from, to, tint;
  attribute vec2 marks;
  uniform float pixel;
  varying vec3 facing, toEye, place;
  varying vec4 paint;

  void main() {
    vec3 span = to.xyz - from.xyz;
    float size = length(span);
    vec3 axis = size > 0.0 ? span / size : vec3(0, 1, 0);
    vec3 side = normalize(cross(axis, abs(axis.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    vec3 outward = side * cos(position.x) + cross(axis, side) * sin(position.x);
    vec4 end = mix(from, to, position.y);
    #ifdef IN_PIXELS
      end.w *= pixel * distance(cameraPosition, end.xyz);
    #endif
    vec3 point = end.xyz + (outward * cos(position.z) + axis * sin(position.z)) * end.w;
    vec3 slope = normalize(outward * (size + 1e-5) + axis * (from.w - to.w));
    facing = slope * cos(position.z) + axis * sin(position.z);
    toEye = cameraPosition - point;
    place = vec3(marks.y + dot(point - from.xyz, axis), position.x / 6.28319, marks.x);
    paint = tint;
    gl_Position = projectionMatrix * viewMatrix * vec4(point, 1);
  }`;

// A vertex is a corner of the cube from -1 to 1.
const BOX_VERTEX = `
  attribute vec3 centre, axisX, axisY, axisZ;
  attribute vec4 tint;
  varying vec3 facing, toEye, place;
  varying vec4 paint;

  void main() {
    vec3 point = centre + mat3(axisX, axisY, axisZ) * position;
    facing = place = vec3(0);
    toEye = cameraPosition - point;
    paint = tint;
    gl_Position = projectionMatrix * viewMatrix * vec4(point, 1);
  }`;

const FRAGMENT = `
  uniform float opacity;
  varying vec3 facing, toEye, place;
  varying vec4 paint;

  float band(float x, float share) {
    float soft = fwidth(x);
    return smoothstep(-soft, soft, share / 2.0 - abs(fract(x) - 0.5));
  }

  float pattern(float along, float around, int kind) {
    if (kind == ${PATTERN.rings}) return band(along * 1.2, 0.22);
    if (kind == ${PATTERN.stripes}) return band(along * 1.1 + around * 3.0, 0.4);
    if (kind == ${PATTERN.checks}) return band(along * 1.6, 0.5) * band(around * 6.0, 0.5);
    if (kind == ${PATTERN.lines}) return band(around * 8.0, 0.35);
    if (kind == ${PATTERN.ghost}) return band(along * 7.0, 0.4);
    return 0.25;
  }

  void main() {
    #ifdef FACETED
      vec3 normal = normalize(cross(dFdx(toEye), dFdy(toEye)));
    #else
      vec3 normal = normalize(facing);
    #endif
    float rim = 1.0 - abs(dot(normal, normalize(toEye)));
    vec4 colour = paint;
    #if defined(GLASS)
      float marked = pattern(place.x, place.y, int(place.z + 0.5));
      colour.a *= (0.14 + 0.5 * marked + 0.9 * rim * rim) * (gl_FrontFacing ? 1.0 : 0.3);
    #elif defined(LIT)
      colour.rgb *= 0.68 + 0.34 * dot(normal, vec3(-0.36, 0.8, 0.48)) + 0.25 * rim * rim;
    #endif
    gl_FragColor = vec4(colour.rgb, min(colour.a * opacity, 1.0));
  }`;

/**
 * @param {number} sides
 * @param {number} capRings 0 leaves the ends open.
 */
function lathe(sides, capRings) {
  const step = capRings && Math.PI / 2 / capRings;
  const cap = Array.from({ length: capRings + 1 }, (_, i) => i * step);
  const rings = [...cap.map((at) => [0, -at]).reverse(), ...cap.map((at) => [1, at])];
  const vertices = [];
  const index = [];
  for (const [ring, [end, latitude]] of rings.entries()) {
    for (let side = 0; side <= sides; side++) {
      const here = ring * (sides + 1) + side;
      const below = here - sides - 1;
      vertices.push((side / sides) * 2 * Math.PI, end, latitude);
      if (ring > 0 && side < sides) index.push(below, below + 1, here, here, below + 1, here + 1);
    }
  }
  return { vertices, index };
}

const CUBE = {
  vertices: Array.from({ length: 8 }, (_, i) => [4, 2, 1].map((bit) => (i & bit ? 1 : -1))).flat(),
  index: BOX_TRIANGLES,
};

class Batch {
  #count = 0;
  /** @type {THREE.InstancedInterleavedBuffer | undefined} */
  #buffer;
  #geometry = new THREE.InstancedBufferGeometry();

  /**
   * @param {ReturnType<typeof lathe>} shape
   * @param {THREE.Mesh[]} passes
   * @param {Record<string, number>} layout
   */
  constructor(shape, passes, layout = ROUND) {
    this.shape = shape;
    this.passes = passes;
    this.layout = layout;
    this.stride = Object.values(layout).reduce((sum, size) => sum + size);
    this.data = new Float32Array(64 * this.stride);
  }

  /** @param {number[]} instance */
  push(instance) {
    if (this.#count * this.stride === this.data.length) {
      const grown = new Float32Array(2 * this.data.length);
      grown.set(this.data);
      this.data = grown;
    }
    this.data.set(instance, this.#count++ * this.stride);
  }

  /**
   * @param {Point} a
   * @param {Point} b
   * @param {number} radius
   * @param {Paint} paint
   * @param {number} [along] How much of its pattern has gone before.
   */
  add(a, b, radius, { colour: c, alpha = 1, pattern = 0 }, endRadius = radius, along = 0) {
    this.push([
      a.x,
      a.y,
      a.z,
      radius,
      b.x,
      b.y,
      b.z,
      endRadius,
      c.r,
      c.g,
      c.b,
      alpha,
      pattern,
      along,
    ]);
  }

  #rebuild() {
    this.#geometry.dispose();
    const geometry = (this.#geometry = new THREE.InstancedBufferGeometry());
    const buffer = new THREE.InstancedInterleavedBuffer(this.data, this.stride, 1);
    geometry.setIndex(this.shape.index);
    geometry.setAttribute("position", new THREE.Float32BufferAttribute(this.shape.vertices, 3));
    let offset = 0;
    for (const [name, size] of Object.entries(this.layout)) {
      geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
    for (const pass of this.passes) pass.geometry = geometry;
    return buffer;
  }

  /** Hands over what was added, and starts again. */
  flush() {
    if (this.#buffer?.array !== this.data) this.#buffer = this.#rebuild();
    this.#buffer.needsUpdate = true;
    this.#geometry.maxInstancedCount = this.#count;
    for (const pass of this.passes) pass.visible = this.#count > 0;
    this.#count = 0;
  }
}

export class Painter {
  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    /**
     * @param {string} look
     * @param {number} renderOrder
     * @param {THREE.ShaderMaterialParameters} [more]
     */
    const pass = (look, renderOrder, more = {}, opacity = 1) => {
      const material = new THREE.ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        defines: { [look]: true },
        uniforms: { pixel: stage.pixel, opacity: { value: opacity } },
        transparent: true,
        depthWrite: false,
        side: THREE.DoubleSide,
        ...more,
      });
      material.extensions.derivatives = true;
      const mesh = new THREE.Mesh(undefined, material);
      stage.scene.add(Object.assign(mesh, { renderOrder, frustumCulled: false, visible: false }));
      return mesh;
    };
    // What the map hides is drawn faintly, before anything else has a depth.
    /** @type {(look: string, more?: THREE.ShaderMaterialParameters) => THREE.Mesh} */
    const hidden = (look, more) => pass(look, 1, { ...more, depthFunc: THREE.GreaterDepth }, 0.2);
    /** @param {THREE.ShaderMaterialParameters} [more] */
    const solid = (more) => [hidden("LIT", more), pass("LIT", 3, { ...more, depthWrite: true })];
    const faceted = { vertexShader: BOX_VERTEX, defines: { LIT: true, FACETED: true } };

    this.boxes = new Batch(CUBE, solid(faceted), BOXY);
    this.capsules = new Batch(lathe(16, 4), solid());
    this.cones = new Batch(lathe(12, 0), solid());
    this.arrows = new Batch(lathe(12, 0), [pass("LIT", 7, { depthTest: false }, 0.95)]);
    this.flats = new Batch(lathe(32, 0), [pass("FLAT", 2)]);
    this.lines = new Batch(lathe(4, 0), [hidden("IN_PIXELS"), pass("IN_PIXELS", 4)]);
    this.dots = new Batch(lathe(8, 2), [pass("IN_PIXELS", 4)]);
    this.bubbles = new Batch(lathe(28, 7), [pass("GLASS", 5)]);
    this.clouds = new Batch(lathe(20, 5), [pass("LIT", 5)]);
    this.tubes = new Batch(lathe(18, 0), [pass("GLASS", 6)]);
  }

  /**
   * @param {Point} centre
   * @param {Point} normal
   * @param {number} inner
   * @param {number} outer
   * @param {Paint} paint
   */
  ring(centre, normal, inner, outer, paint) {
    const lifted = (/** @type {number} */ by) => centre.clone().addScaledVector(normal, by);
    this.flats.add(lifted(0.015), lifted(0.025), outer, paint, inner);
  }

  /**
   * Nothing hides an arrow.
   * @param {Point} from
   * @param {Point} to
   * @param {number} radius Of its shaft.
   * @param {Paint} paint
   */
  arrow(from, to, radius, paint) {
    const neck = to.clone().lerp(from, Math.min((7 * radius) / from.distanceTo(to), 0.6));
    this.arrows.add(from, neck, radius, paint);
    this.arrows.add(neck, to, 3 * radius, paint, 0);
  }

  /**
   * @param {import("./solids.js").Solid} solid
   * @param {Paint} paint
   */
  solid(solid, paint) {
    if (!("axes" in solid)) return this.capsules.add(solid.a, solid.b, solid.radius, paint);
    const { colour, alpha = 1 } = paint;
    const points = [solid.centre, ...solid.axes].flatMap(({ x, y, z }) => [x, y, z]);
    this.boxes.push([...points, colour.r, colour.g, colour.b, alpha]);
  }

  /**
   * Glass for what is round, and edges for a box.
   * @param {import("./solids.js").Solid} solid
   * @param {Paint} paint
   */
  ghost(solid, paint) {
    if (!("axes" in solid)) return this.bubbles.add(solid.a, solid.b, solid.radius, paint);
    const corners = cornersOf(solid);
    for (const [i, corner] of corners.entries())
      for (const bit of [4, 2, 1])
        if (!(i & bit)) this.lines.add(corner, corners[i | bit], 1, paint);
  }

  /** Shows all that has been added since the last time. `lines` and `dots` measure in pixels. */
  flush() {
    for (const batch of Object.values(this)) batch.flush();
  }
}
