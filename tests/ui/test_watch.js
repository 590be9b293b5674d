// Watching can be trusted: the page says what is so, holds in a pause, and picks what is meant.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { labelAt, shows, until } from "./rig.js";
import { ADA, BEN, ROOK, scene, withBrowser, withoutWebGL } from "./yard.js";

describe("watching", () => {
  withBrowser();

  test("says why a shooter with a clear lane cannot fire", async (t) => {
    const world = { actors: [{ ...ADA, inventory: { ak47: { ammo: 5 } } }, ROOK] };
    const { page, tick } = await scene(t, { world, prepare: withoutWebGL });
    await shows(page, "#banner", /Ada can fire at Rook/);
    await page.fill("#mode", "9");
    await shows(page, "#banner", /Ada has no shot\s+The weapon has no such mode/);
    await page.fill("#mode", "1.5");
    await shows(page, "#meaning", /A mode is a whole number/);
    await shows(page, "#banner", /^$/);
    await page.fill("#mode", "0");

    await tick({ commands: [{ actor: 1, do: "reload" }] });
    await shows(page, "#banner", /Ada is reloading\s.*\s+Ready in 2.6 s/s);
    await shows(page, "#figures", /Can fire in\s+2.60 s/);
    await tick({ dt: 3, actors: [{ id: 1, inventory: { ak47: { ammo: 0, reserve: 0 } } }] });
    await shows(page, "#banner", /Ada is out of ammunition/);
    await tick({ actors: [{ id: 1, firing_disabled: true }] });
    await shows(page, "#banner", /Ada has firing disabled/);
    await page.selectOption("#shooter", { label: "Rook" });
    await shows(page, "#banner", /Rook has no weapon/);
    await shows(page, "#figures", /Can fire in\s+not soon/);
  });

  test("tells a daemon that hangs from a clock that stands still", async (t) => {
    const { daemon, page } = await scene(t, { prepare: withoutWebGL });
    await shows(page, "#link", /Clock stands still/);
    daemon.signal("SIGSTOP");
    await shows(page, "#link", /Disconnected/);
    await shows(page, "#notice", /does not answer/);
    daemon.signal("SIGCONT");
    await shows(page, "#notice", /^$/);
    await shows(page, "#link", /Clock stands still/);
  });

  test("holds a paused picture through a pick and a preview", async (t) => {
    const { page, tick } = await scene(t);
    await shows(page, "#banner", /Ada should hold fire/);
    const ben = await labelAt(page, "Ben");
    await page.focus("#log-filter");
    await page.keyboard.press("p");
    await shows(page, "#link", /Paused/);
    await tick({ dt: 2, commands: [{ actor: 1, do: "fire", target: 2, at: 1.5 }] });
    await page.click("#preview");
    await shows(page, "#preview-note", /^At 2 s: .*25 damage/);
    await page.locator("#roster button", { hasText: "Rook" }).click();
    await shows(page, "#banner", /Rook has no weapon.*world at 2.0 s. The picture holds 0.0 s/s);
    await shows(page, "#facts", / 0.0 s/);
    await shows(page, "#events", /^$/);
    assert.equal((await labelAt(page, "Ben")).x, ben.x);

    await page.focus("#target");
    await page.keyboard.press("p");
    await shows(page, "#facts", / 2.0 s/);
    await shows(page, "#events", /Ada hit Rook/);
    await shows(page, "#banner-later", /^$/);
  });

  test("picks by label, head or feet, and goes to an actor who is far away", async (t) => {
    const far = { id: 4, name: "Far", team: 2, position: [4000, 3000, 0] };
    const { page, tick } = await scene(t, { world: { actors: [ADA, ROOK, BEN] } });
    const viewport = await page.locator("#viewport").boundingBox();
    await shows(page, "#banner", /Ada/);
    await page.focus("#viewport");
    await page.keyboard.press("f");
    for (const key of "++++") await page.keyboard.press(key);
    await page.keyboard.press("f");
    // The camera now looks at Ada's waist, 1 m up. Her label is 1.92 m up, and 7 pixels more.
    const centre = { x: viewport.x + viewport.width / 2, y: viewport.y + viewport.height / 2 };
    const label = await until(
      () => page.locator(".label", { hasText: "Ada" }).boundingBox(),
      (box) => box && centre.y - box.y - box.height > 55,
    );
    const metre = (centre.y - label.y - label.height - 7) / 0.92;
    for (const y of [
      label.y + label.height - 10,
      centre.y - 0.75 * metre,
      centre.y + 0.9 * metre,
    ]) {
      await page.selectOption("#shooter", "");
      await page.mouse.click(centre.x, y);
      assert.equal(await page.inputValue("#shooter"), "1", `${y} of ${centre.y}`);
    }
    await page.selectOption("#shooter", "");
    await page.mouse.click(centre.x - 1.5 * metre, centre.y);
    assert.equal(await page.inputValue("#shooter"), "");

    await tick({ actors: [far] });
    await page.locator("#roster button", { hasText: "Far" }).click();
    assert.ok(Math.abs((await labelAt(page, "Far")).x - centre.x) < 20);
  });
});
