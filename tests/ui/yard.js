// The small world that the page's tests start from.
import assert from "node:assert/strict";
import { after, before } from "node:test";

import { openPage, startBrowser, startDaemon } from "./rig.js";

export const YARD = "/v1/worlds/yard";
export const ADA = { id: 1, name: "Ada", team: 1, weapons: ["ak47", "flak_cannon"] };
export const ROOK = { id: 2, name: "Rook", team: 2, position: [10, 0, 0], health: 1000 };
export const BEN = { id: 3, name: "Ben", team: 1, position: [5, 0, 0], velocity: [0, 2, 0] };

const NO_WEBGL = "THREE.WebGLRenderer: Error creating WebGL context.";

let browser;

/** Call it inside `describe`. */
export function withBrowser() {
  before(async () => (browser = await startBrowser()));
  after(() => browser.close());
}

/** Gives a test a daemon with `world`, and a page on it that must raise no fault. */
export async function scene(
  t,
  { world = { actors: [ADA, ROOK, BEN] }, flags, token = "", prepare, via } = {},
) {
  const daemon = Object.assign(await startDaemon(flags), { token });
  t.after(daemon.stop);
  if (world) await daemon.ask("POST", "/v1/worlds", { name: "yard", ...world });
  const { page, faults } = await openPage(
    browser,
    via ? await via(daemon) : `${daemon.url}/`,
    prepare,
  );
  t.after(async () => {
    await page.close();
    const expected = prepare === withoutWebGL ? [NO_WEBGL] : [];
    assert.deepEqual(faults, expected);
  });
  return { daemon, page, tick: (request) => daemon.ask("POST", `${YARD}/tick`, request) };
}

export const withoutWebGL = (page) =>
  page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
