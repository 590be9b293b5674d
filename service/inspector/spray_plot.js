// The plot of a mode's spray, as the shooter sees it.
import { byId, setText, svg } from "./dom.js";
import { brief, counted } from "./moment.js";
import { seededRandom, shotsOf, sprayOf } from "./spray.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 170, 14];
const MOST_SHOTS = 30;
const MOST_PELLETS = 32;
const DOTS = 300;
const RING_STEPS = [0.25, 0.5, 1, 2, 5, 10, 20, 45, 90];

/**
 * @param {Partial<Api.Mode>} mode
 * @param {Partial<Api.Bullet>} bullet
 * @param {number} magazine 0 if it has none.
 */
export function plotSpray(mode, bullet, magazine) {
  const inMagazine =
    magazine && mode.ammo_cost ? Math.floor(magazine / mode.ammo_cost) : MOST_SHOTS;
  const shots = Math.max(Math.min(inMagazine, MOST_SHOTS), 1);
  const runs = Math.ceil(DOTS / shots / Math.min(Math.max(bullet.count ?? 1, 1), MOST_PELLETS));
  const random = seededRandom(1234567);
  const dots = Array.from({ length: runs }, () =>
    sprayOf(mode, bullet, shots, random, MOST_PELLETS),
  )
    .flat()
    .filter((dot) => dot.every(Number.isFinite));
  const means = shotsOf(mode, shots)
    .map(({ turn }) => turn)
    .filter((dot) => dot.every(Number.isFinite));

  const pitches = dots.map(([, pitch]) => pitch);
  const [low, high] = [Math.min(...pitches, -0.5), Math.max(...pitches, 0.5)];
  const wide = Math.max(...dots.map(([yaw]) => Math.abs(yaw)), 0.5);
  const scale = Math.min((WIDTH / 2 - MARGIN) / wide, (HEIGHT - 2 * MARGIN) / (high - low));
  const [cx, cy] = [WIDTH / 2, HEIGHT / 2 + ((high + low) / 2) * scale];
  const place = (/** @type {number[]} */ [yaw, pitch]) => [cx + yaw * scale, cy - pitch * scale];
  const step = RING_STEPS.find((degrees) => degrees * scale >= 30) ?? 180;

  byId("spray-plot", SVGSVGElement).replaceChildren(
    svg("path", { class: "ring", d: `M0 ${cy}H${WIDTH}M${cx} 0V${HEIGHT}` }),
    ...[1, 2, 3, 4, 5].flatMap((n) => [
      svg("circle", { class: "ring", cx, cy, r: n * step * scale }),
      svg("text", { x: cx + n * step * scale + 2, y: cy + 10 }, `${n * step}°`),
    ]),
    ...dots.map(place).map(([x, y]) => svg("circle", { class: "dot", cx: x, cy: y, r: 1.6 })),
    svg("polyline", { class: "mean", points: means.map(place).join(" ") }),
  );

  const widest = Math.max(...dots.map((dot) => Math.hypot(...dot)), 0);
  const sample = `${counted(runs, "run")} of ${counted(shots, "shot")}`;
  const recoil = !mode.recoil
    ? ""
    : mode.recoil.apply === false
      ? " The game applies this recoil."
      : " The line is the mean recoil.";
  setText(byId("spray-caption"), `Spray: ${sample}, within ${brief(widest, 1)}°.${recoil}`);
}
