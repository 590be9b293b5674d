// Hitboxes and movers in the picture, and what the shooter saw of them.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { labelAt, shows, tints, until } from "./rig.js";
import { ADA, ROOK, scene, withBrowser } from "./yard.js";

const PANEL = "v 0 -1 0\nv 0 1 0\nv 0 1 2\nv 0 -1 2\nf 1 2 3 4\n";

describe("bodies and movers", () => {
  withBrowser();

  test("draws hitboxes where their bones put them, and picks by them", async (t) => {
    const shapes = [{ bone: 0, box: { half_size: [0.6, 0.6, 0.6] } }];
    const lorry = { ...ROOK, shapes, bones: [{ position: [0, 0, 0.6] }] };
    const { page, tick } = await scene(t, { world: { actors: [ADA, lorry] } });
    await shows(page, "#banner", /Ada/);
    const low = await labelAt(page, "Rook");
    await tick({ actors: [{ id: 2, bones: [{ position: [0, 0, 2.6] }] }] });
    const high = await until(
      () => labelAt(page, "Rook"),
      ({ y }) => y < low.y - 40,
    );
    // The label has risen by 2 m, and hangs 0.72 m over the box's centre.
    const metre = (low.y - high.y) / 2;
    await page.mouse.click(low.x, low.y + 30 + 0.9 * metre);
    assert.equal(await page.inputValue("#shooter"), "1");
    await page.mouse.click(high.x, high.y + 30 + 0.72 * metre);
    assert.equal(await page.inputValue("#shooter"), "2");
  });

  test("tints a box, shapes or a mesh for as long as it moves", async (t) => {
    const { daemon, page, tick } = await scene(t, { world: { actors: [ADA, ROOK] } });
    await daemon.ask("PUT", "/v1/levels/panel?from=default", PANEL);
    await page.selectOption("#target", "");
    const teal = (wanted) => until(async () => (await tints(page)).teal, wanted);
    let time = 0;
    const step = async (dt, request) => {
      await tick({ dt, ...request });
      await shows(page, "#facts", new RegExp(` ${(time += dt)}.0 s`));
    };
    for (const form of [
      { half_size: [1, 0.1, 1] },
      { shapes: [{ capsule: { a: [0, 0, 0], b: [0, 0, 1], radius: 0.5 } }] },
      { mesh: "panel", rotation: [0, 0, 1, 1] },
    ]) {
      const id = time + 1;
      await step(3, { obstacles: [{ id, center: [4, 2, 1], ...form }] });
      await teal((count) => count < 50);
      await step(1, { obstacles: [{ id, center: [5, 2, 1] }] });
      await teal((count) => count > 1500);
      await step(3, { remove_obstacles: [id] });
    }
  });

  test("draws a barrier with its team, and smoke for as long as it lasts", async (t) => {
    const smoke = { speed: 0, radius: 2, lifetime: 5, blocks_sight: true, affects: [] };
    const world = { actors: [ADA, { ...ROOK, team: 1 }], arsenal: { bullets: { smoke } } };
    const { page, tick } = await scene(t, { world });
    const tint = (name, wanted) => until(async () => (await tints(page))[name], wanted);
    await labelAt(page, "Ada");
    await tint("violet", (count) => count < 300);
    await tick({ obstacles: [{ id: 1, center: [3, 0, 1], half_size: [1, 0.1, 1], team: 1 }] });
    await shows(page, ".label", /Team 1's barrier/);
    await tint("violet", (count) => count > 2000);

    await tint("grey", (count) => count < 1000);
    await tick({ commands: [{ do: "spawn", bullet: "smoke", origin: [7, 0, 1], aim: [1, 0, 0] }] });
    await tint("grey", (count) => count > 10_000);
    await tick({ dt: 6 });
    await tint("grey", (count) => count < 1000);
  });

  test("shows a rewound kill as the shooter saw it, long after the world forgot", async (t) => {
    const door = { id: 7, center: [6, -2.5, 1], half_size: [0.1, 0.6, 1] };
    const world = { actors: [ADA, { ...ROOK, health: 10 }], obstacles: [door] };
    const { page, tick } = await scene(t, { world });
    await shows(page, "#banner", /Ada/);
    await tick({ dt: 1 });
    await tick({
      dt: 0.2,
      actors: [{ id: 2, position: [10, 2, 0] }],
      obstacles: [{ id: 7, center: [6, 0, 1] }],
      commands: [{ actor: 1, do: "fire", aim: [1, 0, 0], rewind: 0.2 }],
    });
    await shows(page, "#events", /Ada killed Rook/);
    await tick({ dt: 30, remove_actors: [2], remove_obstacles: [7] });
    await shows(page, "#facts", / 31.2 s/);
    const before = await labelAt(page, "Ada");

    await page.getByText("Ada killed Rook").click();
    await shows(page, "#rewound", /Ada hit Rook at 1.20 s.*200 ms earlier/s);
    await shows(page, "#rewound", /Rook had moved 2.00 m, and 1 obstacle/);
    // The camera stands on the shooter's right, and both moved to her left: up the screen.
    for (const name of ["Rook", "Obstacle 7"]) {
      const seen = await labelAt(page, `${name}, as seen`);
      assert.ok((await labelAt(page, `${name}, by then`)).y < seen.y - 10, name);
    }
    await until(
      () => tints(page),
      ({ amber }) => amber > 3000,
    );
    await page.keyboard.press("Escape");
    await shows(page, "#rewound", /^$/);
    await until(
      () => labelAt(page, "● Ada"),
      ({ x }) => Math.abs(x - before.x) < 2,
    );
  });

  test("says so if a rewound hit came before anyone was watching", async (t) => {
    const { daemon, page } = await scene(t, { world: null });
    await page.route("**/view", (route) => route.abort());
    await daemon.ask("POST", "/v1/worlds", { name: "yard", actors: [ADA, ROOK] });
    const commands = [{ actor: 1, do: "fire", target: 2, rewind: 0.1 }];
    await daemon.ask("POST", "/v1/worlds/yard/tick", { dt: 1, commands });
    await page.unroute("**/view");
    await page.getByRole("button", { name: "rewound 100 ms" }).click();
    await shows(page, "#rewound", /not recorded/);
  });
});
