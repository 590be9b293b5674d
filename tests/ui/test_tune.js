// Tuning can be trusted: what is typed is what is applied, to the definition that is named.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";

import { shows, until } from "./rig.js";
import { ADA, ROOK, scene, withBrowser, withoutWebGL, YARD } from "./yard.js";

const DAMAGE = "/arsenal/bullets/ak47_round/attack/damage";

/** The Tune panel, open on the ak47. */
async function tuning(t) {
  const world = { actors: [ADA, ROOK] };
  const { daemon, page, tick } = await scene(t, { world, prepare: withoutWebGL });
  await page.getByRole("tab", { name: "Tune" }).click();
  await shows(page, "#fields", /Each ak47_round/);
  const field = (pointer) => page.locator(`[id="field${pointer}"]`);
  return {
    daemon,
    page,
    tick,
    field,
    arsenal: () => daemon.ask("GET", `${YARD}/arsenal`),
    choose: (label) => page.selectOption("#subject", { label }),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** The reasons on show, by the pointers of their fields. */
    faults: () =>
      page.evaluate(() =>
        [...document.querySelectorAll(".fault")].map((reason) => [
          reason.closest("[data-pointer]").dataset.pointer,
          reason.textContent,
        ]),
      ),
    async enter(pointer, text, outcome = /^Applied/) {
      await field(pointer).fill(text);
      await page.keyboard.press("Enter");
      await shows(page, "#tune-note", outcome);
    },
  };
}

describe("tuning", () => {
  withBrowser();

  test("deletes a zone, and loads exactly what was saved", async (t) => {
    const { page, arsenal, choose, enter } = await tuning(t);
    const zones = async () => (await arsenal()).bullets.pistol_round.attack.zones;
    const load = async (name, text) => {
      const buffer = Buffer.from(text);
      await page.setInputFiles("#load-file", { name, mimeType: "application/json", buffer });
      await shows(page, "#tune-note", new RegExp(`^Loaded ${name}`));
    };
    const before = await zones();
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    await choose("pistol_round");
    await enter("/attack/zones", '{"torso": 3}');
    assert.deepEqual(await zones(), { torso: 3 });
    await load("saved", await readFile(await download.path()));
    assert.deepEqual(await zones(), before);

    const own = '{"bullets": {"pistol_round": {"attack": {"zones": {"a//b": 2,}}}}} // Ours';
    await load("own", own);
    assert.deepEqual(await zones(), { "a//b": 2 });
    await enter("/attack/zones", "");
    assert.equal(await zones(), undefined);
  });

  test("takes a weapon's damage in its own form, with a point or a comma", async (t) => {
    const { page, field, arsenal, enter, faults } = await tuning(t);
    const damage = async () => (await arsenal()).bullets.ak47_round.attack.damage;
    assert.equal(await field(DAMAGE).inputValue(), "25");
    for (const [text, reason] of [
      ["abc", /not a number/],
      ["12 hp", /not a number/],
      ["1,200", /1200 or 1\.200/],
    ]) {
      await field(DAMAGE).clear();
      await field(DAMAGE).pressSequentially(text);
      await page.keyboard.press("Enter");
      await shows(page, ".fault", reason);
      assert.deepEqual([(await faults())[0][0], await damage()], [DAMAGE, 25]);
    }
    await enter(DAMAGE, "12,5");
    assert.deepEqual([await damage(), await field(DAMAGE).inputValue()], [12.5, "12.5"]);
    await enter("/magazine", "1.5", /not a whole number/);
  });

  test("gives the reason beside the field that was typed in, on a phone too", async (t) => {
    const { page, field, choose, enter, faults, press } = await tuning(t);
    await page.setViewportSize({ width: 390, height: 700 });
    const only = async (pointer, reason) => {
      await shows(page, ".fault", reason);
      assert.deepEqual(
        (await faults()).map(([at]) => at),
        [`/arsenal${pointer}`],
      );
      const isOnTop = await page.locator(".fault").evaluate((text) => {
        const { x, y, height } = text.getBoundingClientRect();
        return document.elementFromPoint(x + 5, y + height / 2) === text;
      });
      assert.ok(isOnTop, pointer);
    };
    await choose("launcher_rocket");
    await enter("/attack/damage", "-5", /damage/);
    await only("/bullets/launcher_rocket/attack/damage", /from 0 .* not -5/);
    await field("/attack/damage").fill("5");
    await enter("/attack/splash/damage", "-6", /not -6/);
    await only("/bullets/launcher_rocket/attack/splash/damage", /not -6/);
    assert.equal(await page.locator("[aria-invalid]").count(), 1);
    await press("Revert");
    await press("Add homing");
    await press("Apply");
    await only("/bullets/launcher_rocket/homing/turn_rate", /turn_rate/);

    await choose("shotgun");
    await enter("/magazine", "1", /ammo.cost/);
    await only("/weapons/shotgun/magazine", /modes\/1\/ammo cost/);
  });

  test("edits the definition that is named, though it was chosen offline", async (t) => {
    const { page, arsenal, choose, enter } = await tuning(t);
    await page.route("**/v1/**", (route) => route.abort());
    await choose("pistol");
    await shows(page, "#tune-note.bad", /does not answer/);
    await page.unroute("**/v1/**");
    await enter("/magazine", "9");
    const { ak47, pistol } = (await arsenal()).weapons;
    assert.deepEqual([ak47.magazine, pistol.magazine], [30, 9]);
  });

  test("undoes nothing that another caller has changed in the same list", async (t) => {
    const { daemon, field, arsenal, enter, press, page } = await tuning(t);
    const setModes = (modes) =>
      daemon.ask("PATCH", YARD, { arsenal: { weapons: { ak47: { modes } } } });
    const modes = async () => (await arsenal()).weapons.ak47.modes;
    await field("/modes/0/interval").fill("0.3");
    await setModes([{ ...(await modes())[0], windup: 2 }]);
    await enter("/modes/0/ammo_cost", "3");
    const [{ interval, windup, ammo_cost: cost }] = await modes();
    assert.deepEqual([interval, windup, cost], [0.3, 2, 3]);

    await field("/modes/0/interval").fill("0.4");
    await setModes([{ bullet: "launcher_rocket" }, ...(await modes())]);
    await press("Apply");
    await shows(page, ".fault", /Someone else has added or removed/);
    assert.equal((await modes())[0].interval, 0.1);

    await press("Revert");
    await field("/modes/1/windup").fill("0,7");
    await press("Remove mode 0");
    assert.equal(await field("/modes/0/windup").inputValue(), "0,7");
    await press("Add to modes");
    await enter("/modes/1/bullet", "pistol_round");
    assert.deepEqual(
      (await modes()).map((mode) => `${mode.bullet} ${mode.windup}`),
      ["ak47_round 0.7", "pistol_round 0"],
    );
  });

  test("undoes nothing that another caller changes between its read and its PATCH", async (t) => {
    const { daemon, arsenal, enter, page } = await tuning(t);
    const mode = async () => (await arsenal()).weapons.ak47.modes[0];
    let [intrusions, windup] = [2, 0];
    await page.route(`**${YARD}`, async (route) => {
      if (route.request().method() === "PATCH" && intrusions-- > 0) {
        const modes = [{ ...(await mode()), windup: ++windup }];
        await daemon.ask("PATCH", YARD, { arsenal: { weapons: { ak47: { modes } } } });
      }
      await route.continue();
    });
    await enter("/modes/0/interval", "0.3");
    assert.deepEqual([(await mode()).interval, (await mode()).windup], [0.3, 2]);

    intrusions = Infinity;
    await enter("/modes/0/interval", "0.4", /^Not applied: someone else/);
    assert.deepEqual([(await mode()).interval, (await mode()).windup], [0.3, windup]);
  });

  test("keeps edits through a visit to another form, panel or world", async (t) => {
    const { daemon, page, field, arsenal, choose, enter } = await tuning(t);
    await daemon.ask("POST", "/v1/worlds", { name: "other", actors: [ADA] });
    await field("/magazine").fill("7");
    await field("/reserve").fill("many");
    await page.getByRole("button", { name: "→ ak47_round" }).click();
    await enter("/range", "50", /^Applied\. Edits are waiting in ak47/);
    assert.equal((await arsenal()).weapons.ak47.magazine, 30);
    await page.getByRole("tab", { name: "Shot" }).click();
    await page.getByRole("tab", { name: "Tune" }).click();
    await page.locator("#worlds button", { hasText: "other" }).click();
    await shows(page, "#facts", /^other/);
    await until(() => field("/magazine").inputValue(), /^30$/);
    await page.locator("#worlds button", { hasText: "yard" }).click();
    await shows(page, "#tune-note", /waiting in ak47/);
    await choose("ak47");
    assert.equal(await field("/reserve").inputValue(), "many");
    await enter("/reserve", "8");
    const { magazine, reserve } = (await arsenal()).weapons.ak47;
    assert.deepEqual([magazine, reserve], [7, 8]);
  });

  test("previews again with the new damage", async (t) => {
    const { page, enter } = await tuning(t);
    await page.getByRole("tab", { name: "Shot" }).click();
    await page.click("#preview");
    await shows(page, "#preview-note", /25 damage/);
    await page.getByRole("tab", { name: "Tune" }).click();
    await enter(DAMAGE, "40");
    await page.getByRole("tab", { name: "Shot" }).click();
    await shows(page, "#preview-note", /40 damage/);
  });
});
