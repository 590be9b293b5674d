// The spray plot repeats the daemon's rules of recoil and spread, and must agree with them.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { startDaemon } from "./rig.js";

// No package.json says that the page's files are modules, so this one is loaded as text.
const source = await readFile("service/inspector/spray.js", "base64");
const { seededRandom, shotsOf, sprayOf } = await import(`data:text/javascript;base64,${source}`);

const SHOTS = 9;
const UNREST = {
  interval: 0.25,
  spread: { base: 0.5, per_shot: 0.9, recovery: 0.5, max: 4 },
  recoil: { mean: [-0.3, 1], recovery: 0.4, max: 4 },
};
const MODES = {
  auto: { trigger: "auto", windup: 0.1 },
  single: { trigger: "single" },
  burst: { trigger: "burst", burst: { count: 3, gap: 0.05, spread_step: 0.2 } },
  spinup: { trigger: "spinup", spinup: { gaps: [0.6, 0.4] } },
  charged: { trigger: "charged", charge: { time: 0.5, max_hold: 0.5 } },
  beam: { trigger: "beam", beam: { period: 0.05 } },
};

const DEGREES = 180 / Math.PI;
const anglesOf = ([x, y, z]) => [
  Math.atan2(-y, x) * DEGREES,
  Math.atan2(z, Math.hypot(x, y)) * DEGREES,
];

function assertNear(got, wanted, tolerance, what) {
  assert.equal(got.length, wanted.length, what);
  got.forEach((x, i) =>
    assert.ok(Math.abs(x - wanted[i]) < tolerance, `${what}: ${got} is not ${wanted}`),
  );
}

/** Presses the trigger: once, or for a mode that needs it, as each shot becomes possible. */
async function fire(daemon, name, mode, bullet = {}) {
  await daemon.ask("POST", "/v1/worlds", {
    name,
    arsenal: {
      bullets: { b: { lifetime: 0.01, ...bullet } },
      weapons: { w: { modes: [{ bullet: "b", ...mode }] } },
    },
    actors: [{ id: 1, weapons: ["w"] }],
  });
  const presses = mode.trigger === "single" || mode.trigger === "burst" ? 200 : 1;
  const commands = Array.from({ length: presses }, (_, i) => ({
    actor: 1,
    do: "press",
    at: i * 0.02,
  }));
  return (await daemon.ask("POST", `/v1/worlds/${name}/tick`, { dt: 8, commands })).events;
}

test("the plot has the daemon's cones, mean recoil and fans", async (t) => {
  const daemon = await startDaemon();
  t.after(daemon.stop);
  for (const [name, own] of Object.entries(MODES)) {
    const mode = { ...UNREST, ...own };
    const shotsIn = (events) => events.filter(({ type }) => type === "shot").slice(0, SHOTS);
    const plotted = shotsOf(mode, SHOTS);
    const spreading = shotsIn(await fire(daemon, name, mode));
    assertNear(
      plotted.map(({ spread }) => spread),
      spreading.map(({ spread }) => spread),
      1e-6,
      name,
    );
    const steady = shotsIn(await fire(daemon, `${name}-steady`, { ...mode, spread: { max: 0 } }));
    assertNear(
      plotted.flatMap(({ turn }) => turn),
      steady.flatMap(({ direction }) => anglesOf(direction)),
      1e-6,
      name,
    );
  }

  const bullet = { count: 3, launch: { yaw: 1, yaw_step: 2, pitch: -1, pitch_step: 0.5 } };
  const fan = (await fire(daemon, "fan", {}, bullet))
    .filter(({ type }) => type === "bullet_spawn")
    .slice(0, 3);
  assertNear(
    sprayOf({}, bullet, 1, seededRandom(1), 8).flat(),
    fan.flatMap(({ velocity }) => anglesOf(velocity)),
    1e-6,
    "fan",
  );
});
