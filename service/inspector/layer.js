// Triangles that are drawn as the map is: shaded, outlined, and cut away or seen through at will.
import { colour } from "./looks.js";
import * as THREE from "./three.module.js";
import { emptyTriangles } from "./triangles.js";

/** @typedef {import("./triangles.js").Triangles} Triangles */

const MOST_OUTLINED = 30_000; // Finding creases is slow.
const GROUND_METRES = 3000;
const X_RAY_OPACITY = 0.22;

const VERTEX = `
  attribute float material;
  varying vec3 place;
  varying float shade;

  void main() {
    place = (modelMatrix * vec4(position, 1)).xyz;
    shade = material;
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1);
  }`;

const FRAGMENT = `
  uniform vec3 base, sky;
  uniform float cut, reach, opacity;
  varying vec3 place;
  varying float shade;

  float grid(float spacing) {
    vec2 cell = place.xz / spacing, soft = fwidth(cell) + 1e-6;
    vec2 away = abs(fract(cell - 0.5) - 0.5) / soft;
    return max(1.0 - min(away.x, away.y), 0.0) * (1.0 - smoothstep(0.05, 0.3, max(soft.x, soft.y)));
  }

  void main() {
    vec3 colour = base;
    #ifndef OUTLINE
      vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
      float hue = floor(shade + 0.5) * 2.4;
      colour *= 1.0 + 0.07 * cos(hue + vec3(0, 0.5, 1));
      colour *= 1.0 + dot(normal, vec3(-0.12, -0.22, 0.2));
      colour += step(0.7, abs(normal.y)) * (0.03 * grid(1.0) + 0.04 * grid(5.0));
      colour += 0.3 * step(cut - 1.5 * fwidth(place.y), place.y) * step(abs(normal.y), 0.99);
    #endif
    if (place.y > cut) discard;
    float haze = smoothstep(reach, 3.0 * reach + 20.0, distance(cameraPosition, place));
    gl_FragColor = vec4(mix(colour, sky, HAZE * haze), opacity);
  }`;

/** @param {Triangles} triangles */
function geometryOf({ corners, materials }) {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(corners, 3));
  geometry.setAttribute("material", new THREE.BufferAttribute(materials, 1));
  return geometry;
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {string} base
 * @param {{value: number}} cut
 * @param {Record<string, unknown>} defines
 */
function materialOf(stage, base, cut, defines) {
  const material = new THREE.ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    defines,
    side: THREE.DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
    uniforms: {
      base: { value: new THREE.Color(base) },
      sky: { value: colour("sky") },
      cut,
      reach: stage.reach,
      opacity: { value: 1 },
    },
  });
  material.extensions.derivatives = true;
  return material;
}

/** Triangles made ready for drawing, with their creases. Many models may share one. */
export class Surface {
  /**
   * @param {Triangles} triangles
   * @param {number} [mostOutlined]
   */
  constructor(triangles, mostOutlined = MOST_OUTLINED) {
    const count = triangles.corners.length / 9;
    this.triangles = triangles;
    this.bounds = new THREE.Box3().setFromArray(triangles.corners);
    this.faces = geometryOf(triangles);
    this.edges =
      count > 0 && count <= mostOutlined ? new THREE.EdgesGeometry(this.faces, 25) : undefined;
  }

  dispose() {
    this.faces.dispose();
    this.edges?.dispose();
  }
}

/** Surfaces of one colour: one of its own, and any that are placed. */
export class Layer {
  own = new Surface(emptyTriangles());
  bounds = new THREE.Box3();
  #group = new THREE.Group();

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {{value: number}} cut
   * @param {[face: string, edge: string]} colours
   * @param {number} [opacity]
   */
  constructor(stage, cut, [face, edge], opacity = 1) {
    this.opacity = opacity;
    this.face = materialOf(stage, face, cut, { HAZE: 0.8 });
    this.edge = materialOf(stage, edge, cut, { HAZE: 0.9, OUTLINE: true });
    this.seeThrough(false);
    stage.scene.add(this.#group);
  }

  /**
   * @param {Surface} own It takes this over.
   * @param {{surface: Surface, matrix: THREE.Matrix4}[]} [placed]
   */
  set(own, placed = []) {
    this.own.dispose();
    this.own = own;
    this.bounds.makeEmpty();
    for (const model of [...this.#group.children]) this.#group.remove(model);
    for (const { surface, matrix } of [{ surface: own, matrix: new THREE.Matrix4() }, ...placed]) {
      if (surface.bounds.isEmpty()) continue;
      this.bounds.union(surface.bounds.clone().applyMatrix4(matrix));
      const models = [
        new THREE.Mesh(surface.faces, this.face),
        ...(surface.edges ? [new THREE.LineSegments(surface.edges, this.edge)] : []),
      ];
      const fixed = { matrixAutoUpdate: false, matrixWorldNeedsUpdate: true, frustumCulled: false };
      for (const model of models) {
        model.matrix.copy(matrix);
        this.#group.add(Object.assign(model, fixed));
      }
    }
  }

  /** @param {boolean} isOn */
  seeThrough(isOn) {
    const opacity = Math.min(isOn ? X_RAY_OPACITY : 1, this.opacity);
    Object.assign(this.face, { transparent: opacity < 1, depthWrite: opacity === 1 });
    this.face.uniforms.opacity.value = opacity;
  }
}

/**
 * The grid below everything.
 * @param {import("./stage.js").Stage} stage
 */
export function addGround(stage) {
  const paint = materialOf(stage, "#141b27", { value: 1e9 }, { HAZE: "1.0" });
  const plane = new THREE.PlaneBufferGeometry(GROUND_METRES, GROUND_METRES, 30, 30);
  const ground = new THREE.Mesh(plane.rotateX(-Math.PI / 2), paint);
  paint.depthWrite = false;
  ground.renderOrder = -1;
  stage.scene.add(ground);
  return ground;
}
