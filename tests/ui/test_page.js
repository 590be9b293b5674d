// The inspector as its users meet it. Worlds stand still between ticks, so little is drawn.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer, request as relay } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";

import { labelAt, shows, tints, until } from "./rig.js";
import { ADA, BEN, ROOK, scene, withBrowser, withoutWebGL, YARD } from "./yard.js";

describe("the inspector", () => {
  withBrowser();

  test("opens on the demo and says why the shooter is holding fire", async (t) => {
    const { page } = await scene(t, { world: null, flags: ["--demo"] });
    await shows(page, "#banner", /Ada is holding fire\s+Ben, a friend, is in the line of fire/);
    await shows(page, "#facts", /^demo .* level demo/);
    await shows(page, "#events", /Ada held fire/);
  });

  test("draws a caller's lane, which changes colour and sign as the friend passes", async (t) => {
    const { daemon, page, tick } = await scene(t);
    const dump = await daemon.ask("GET", `${YARD}/dump`);
    await shows(
      page,
      "#banner",
      /Ada should hold fire\s+Ben, .*\s+Wait 0.7 s, or step [\d.]+ m right/,
    );
    await shows(page, ".label", /in 0.35 s/);
    await shows(page, ".label", /step [\d.]+ m right/);
    await page.selectOption("#target", "");
    await until(
      () => tints(page),
      ({ red, green }) => red + green === 0,
    );
    assert.deepEqual(await daemon.ask("GET", `${YARD}/dump`), dump);

    const lanes = [{ shooter: 1, target: 2, advice: false }];
    await until(
      () => tick({ lanes }).then(() => tints(page)),
      ({ red, green }) => red > 500 && green === 0,
    );
    await shows(page, ".label", /^✕$/m);
    await tick({ dt: 1, lanes });
    await until(
      () => tints(page),
      ({ red, green }) => green > 500 && red === 0,
    );
    await shows(page, ".label", /^✓$/m);

    await page.getByRole("tab", { name: "Statistics" }).click();
    await shows(page, "#stats", /^clear\s+1\s/m);
    await page.click("#pause");
    await tick({ dt: 1 });
    await shows(page, "#link", /Paused/);
    await shows(page, "#facts", / 1.0 s/);
    await page.click("#pause");
    await shows(page, "#facts", / 2.0 s/);
  });

  test("tunes a weapon, explains the new damage, and saves and loads", async (t) => {
    const { daemon, page, tick } = await scene(t, {
      world: { actors: [ADA, ROOK] },
      prepare: withoutWebGL,
    });
    const fire = () => tick({ dt: 10, commands: [{ actor: 1, do: "fire", target: 2 }] });
    const field = (pointer) => page.locator(`[id="field${pointer}"]`);
    const arsenal = await daemon.ask("GET", `${YARD}/arsenal`);
    await shows(page, "#viewport", /no WebGL/);
    await fire();
    await shows(page, "#events", /Ada hit Rook for 25 with ak47_round/);

    await page.getByRole("tab", { name: "Tune" }).click();
    const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    await shows(page, "#spray-caption", /10 runs of 30 shots, within [5-9]\.?\d?°/);
    await field("/modes/0/recoil/max").fill("1");
    await shows(page, "#spray-caption", /within 1.3°/); // √2°, less 0.1 s of recovery at 0.6/s.
    await field("/magazine").fill("-3");
    await page.keyboard.press("Enter");
    await shows(page, "#tune-note", /^magazine: /);
    assert.equal(await field("/magazine").getAttribute("aria-invalid"), "true");
    await field("/magazine").fill("12");
    await page.keyboard.press("Enter");
    await shows(page, "#tune-note", /Applied/);

    await page.getByRole("button", { name: "→ ak47_round" }).click();
    await field("/attack/damage").fill("40");
    await field("/attack/zones").fill('{"torso": 1.5}');
    await page.getByRole("button", { name: "Add falloff" }).click();
    await field("/attack/falloff/end").fill("1");
    await field("/attack/falloff/min_scale").fill("0.5");
    await page.getByRole("button", { name: "Apply" }).click();
    await shows(page, "#tune-note", /Applied/);
    await fire();
    await shows(
      page,
      "#events",
      /for 30 .*40 base × 0.5 falloff \(9.68 m\) × 1.5 zone \(torso\) = 30; 945 health/,
    );

    await page.selectOption("#subject", { label: "Lane settings" });
    await field("/graze_margin").fill("2");
    await page.keyboard.press("Enter");
    await until(
      () => daemon.ask("GET", YARD),
      ({ lane }) => lane.graze_margin === 2,
    );
    const { weapons } = await daemon.ask("GET", `${YARD}/arsenal`);
    assert.deepEqual([weapons.ak47.magazine, weapons.ak47.modes[0].recoil.max], [12, 1]);

    const load = (buffer) =>
      page.setInputFiles("#load-file", { name: "a.json", mimeType: "application/json", buffer });
    await load(Buffer.from("{"));
    await shows(page, "#tune-note", /a.json is not JSON/);
    await load(await readFile(await saved.path()));
    await shows(page, "#tune-note", /Loaded a.json/);
    const figures = (value) =>
      JSON.stringify(value, (key, inner) => (key === "unset" ? undefined : inner));
    assert.equal(figures(await daemon.ask("GET", `${YARD}/arsenal`)), figures(arsenal));
    assert.equal((await daemon.ask("GET", YARD)).lane.graze_margin, 0.45);

    await page.selectOption("#subject", { label: "ak47_round" });
    await page.getByRole("button", { name: "Add splash" }).click();
    await field("/attack/splash/radius").fill("3");
    await page.keyboard.press("Enter");
    await shows(page, "#tune-note", /Applied/);
    assert.equal(
      (await daemon.ask("GET", `${YARD}/arsenal`)).bullets.ak47_round.attack.splash.radius,
      3,
    );
  });

  test("previews a chain as a tree, and leaves the world as it was", async (t) => {
    const actors = [{ ...ADA, held: "flak_cannon" }, ROOK];
    const { daemon, page, tick } = await scene(t, { world: { actors }, prepare: withoutWebGL });
    const world = await daemon.ask("GET", YARD);
    await page.fill("#mode", "1");
    await page.click("#preview");
    await shows(page, "#preview-tree > li > details > summary", /^flak_shell/);
    await shows(page, "#preview-tree details details > summary", /^flak_burst/);
    await shows(page, "#preview-tree", /Ada hit Rook for 60 with flak_shell/);
    assert.deepEqual(await daemon.ask("GET", YARD), world);

    await tick({ commands: [{ actor: 1, do: "fire", aim: [0, 0, 1] }] });
    await page.click("#preview");
    await shows(page, "#preview-note", /not ready \(cooldown\)/);
  });

  test("shows hostile names as text", async (t) => {
    const name = '<img src=x onerror="document.title=1"><script>document.title=2</script>';
    const { page, tick } = await scene(t, {
      world: {
        actors: [
          { ...ADA, name },
          { ...ROOK, name },
          { ...BEN, name },
        ],
        obstacles: [{ id: 1, min: [-5, -5, -1], max: [15, 5, 0], material: name }],
        arsenal: { materials: { [name]: {} } },
      },
    });
    await tick({ commands: [{ actor: 1, do: "fire", target: 2 }] });
    await page.click("#preview");
    for (const part of ["#banner", "#roster", ".label", "#events", "#figures", "#preview-tree"])
      await shows(page, part, (text) => text.includes(name));
    assert.ok((await page.textContent("#shooter")).includes(name));
    await page.getByRole("tab", { name: "Tune" }).click();
    await page.selectOption("#subject", { label: name });
    assert.equal(await page.title(), "yard · Downrange");
    await page.evaluate((hash) => (location.hash = hash), name);
    await shows(page, "#notice", (text) => text.includes(name));
    assert.equal(await page.locator("img, script").count(), 2); // The logo, and main.js.
  });

  test("shows every frame upright and the right way round", async (t) => {
    const { daemon, page } = await scene(t, { world: null });
    await shows(page, "#notice", /No worlds yet/);
    const frames = {
      default: ([forward, right, up]) => [forward, -right, up],
      unreal: (v) => v.map((x) => 100 * x),
      unity: ([forward, right, up]) => [right, up, forward],
      godot: ([forward, right, up]) => [right, up, -forward],
      quake: ([forward, right, up]) => [forward, -right, up].map((x) => x / 0.0254),
    };
    const places = { Here: [0, 0, 0], Ahead: [8, 0, 0], Right: [0, 6, 0], Aloft: [0, 0, 5] };
    let first;
    for (const [frame, convert] of Object.entries(frames)) {
      const actors = Object.entries(places).map(([name, place], i) => ({
        id: i + 1,
        team: 1,
        name: `${name} ${frame[2]}${frame[0]}`,
        position: convert(place),
      }));
      await daemon.ask("POST", "/v1/worlds", { name: frame, frame, actors });
      await page.locator("#worlds button", { hasText: frame }).click();
      const seen = [];
      for (const { name } of actors) seen.push(await labelAt(page, name));
      const [here, ahead, right, aloft] = seen;
      // The camera stands on the right, so ahead is to the east of the screen, and right is nearer.
      assert.ok(ahead.x > here.x + 50 && right.y > here.y + 20 && aloft.y < here.y - 50, frame);
      first ??= seen;
      seen.forEach(({ x, y }, i) =>
        assert.ok(Math.hypot(x - first[i].x, y - first[i].y) < 2, frame),
      );
    }
  });

  test("takes the roof off a level, picks by clicking, and caps the bullets", async (t) => {
    const { daemon, page, tick } = await scene(t, { world: null });
    const slab = (z) =>
      `v -90 -90 ${z}\nv 90 -90 ${z}\nv 90 90 ${z}\nv -90 90 ${z}\nf -4 -3 -2 -1\n`;
    await daemon.ask("PUT", "/v1/levels/hall", slab(0) + slab(4));
    const arsenal = { bullets: { hail: { count: 500, speed: 0 } } };
    await daemon.ask("POST", "/v1/worlds", {
      name: "yard",
      level: "hall",
      arsenal,
      actors: [ADA, ROOK, BEN],
    });
    await until(() => page.inputValue("#cut"), /^0.(6|595)$/); // 2.4 m of 4.
    const open = await until(
      () => tints(page),
      ({ red }) => red > 3000,
    );
    await page.fill("#cut", "1");
    await until(
      () => tints(page),
      ({ red }) => red < open.red / 3,
    );

    const { x, y } = await labelAt(page, "Rook");
    await page.mouse.click(x, y + 62);
    await shows(page, "#banner", /Rook has no weapon/);

    await tick({ commands: Array(11).fill({ do: "spawn", bullet: "hail", origin: [0, 0, 99] }) });
    await shows(page, "#facts", /5,500 bullets, 5,000 drawn/);
    await shows(page, "#log-missed", /4,500 events skipped/);
  });

  test("works by keyboard alone", async (t) => {
    const { page } = await scene(t);
    const focused = () =>
      page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
    const tabTo = async (wanted) => {
      for (let presses = 0; !(await focused()).startsWith(wanted); presses++) {
        assert.ok(presses < 40, `Tab never reaches ${wanted}`);
        await page.keyboard.press("Tab");
      }
    };
    await shows(page, "#banner", /Ada/);
    await tabTo("Ben");
    await page.keyboard.press("Enter");
    await shows(page, "#banner", /Ben has no weapon/);
    await tabTo("viewport");
    const { x } = await labelAt(page, "Ada");
    for (const key of ["ArrowLeft", "ArrowLeft", "-", "-"]) await page.keyboard.press(key);
    await until(
      () => labelAt(page, "Ada"),
      (now) => now.x > x + 20,
    );
    await page.keyboard.press("h");
    await until(
      () => labelAt(page, "Ada"),
      (now) => now.x === x,
    );
    await page.keyboard.press("f");
    const box = await page.locator("#viewport").boundingBox();
    await until(
      () => labelAt(page, "Ben"),
      (now) => Math.abs(now.x - box.x - box.width / 2) < 2,
    );
    await page.keyboard.press("?");
    await shows(page, "#keys-dialog", /Orbit/);
    await page.keyboard.press("Escape");
    await tabTo("shot-tab");
    await page.keyboard.press("ArrowRight");
    await shows(page, "#fields", /graze margin/);
    await tabTo("field/graze_margin");
    await page.keyboard.type("2\n");
    await shows(page, "#tune-note", /Applied/);
    assert.equal(await focused(), "field/graze_margin");
  });

  test("asks for a token, and lets a reader watch but not tune", async (t) => {
    const [reader, admin] = [
      "reader-0123456789abcdef0123456789",
      "admin-0123456789abcdef0123456789",
    ];
    const folder = await mkdtemp(join(tmpdir(), "downrange-"));
    t.after(() => rm(folder, { recursive: true }));
    await writeFile(join(folder, "tokens"), `${reader} read\n${admin} admin\n`, { mode: 0o600 });
    const { page, tick } = await scene(t, {
      flags: ["--token-file", join(folder, "tokens")],
      token: admin,
    });
    const urls = [];
    page.on("request", (request) => urls.push(request.url()));
    await page.fill("#token", "a-wrong-one");
    await page.keyboard.press("Enter");
    await shows(page, "#token-note", /refused/);
    await page.fill("#token", reader);
    await page.keyboard.press("Enter");
    await shows(page, "#banner", /Ada should hold fire/);
    await page.selectOption("#target", "");
    const lanes = [{ shooter: 3, point: [9, 0, 1] }];
    await until(
      () => tick({ lanes }).then(() => tints(page)),
      ({ red, green }) => green > 500 && red === 0,
    );
    await page.getByRole("tab", { name: "Tune" }).click();
    await page.fill('[id="field/magazine"]', "5");
    await page.keyboard.press("Enter");
    await shows(page, "#tune-note.bad", /play/);
    assert.ok(![page.url(), ...urls].some((url) => url.includes(reader)));
    await page.reload();
    await shows(page, "#banner", /Ada should hold fire/);
  });

  test("follows a world that is restored or deleted, behind a failing proxy", async (t) => {
    let isDown = false;
    const via = async (daemon) => {
      const proxy = createServer((request, response) => {
        if (isDown) return request.socket.destroy();
        const { method, headers, url } = request;
        request.pipe(
          relay(daemon.url + url.replace("/under/here", ""), { method, headers }, (answer) =>
            answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
          ).on("error", () => response.destroy()),
        );
      });
      await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
      t.after(() => {
        proxy.close();
        proxy.closeAllConnections();
      });
      return `http://127.0.0.1:${proxy.address().port}/under/here/`;
    };
    const { daemon, page, tick } = await scene(t, { via, prepare: withoutWebGL });
    const snapshot = await daemon.ask("GET", `${YARD}/snapshot`);
    await tick({ dt: 5, commands: [{ actor: 1, do: "fire", target: 2 }] });
    await shows(page, "#events", /Ada hit Rook/);
    await shows(page, "#link", /stands still/);
    await daemon.ask("PUT", `${YARD}/snapshot`, snapshot);
    await shows(page, "#facts", / 0.0 s/);
    await shows(page, "#events", /^$/);

    await daemon.ask("DELETE", YARD);
    await shows(page, "#notice", /There is no world “yard”/);
    await daemon.ask("POST", "/v1/worlds", {
      name: "yard",
      frame: "unreal",
      time: 7,
      actors: [ADA],
    });
    await shows(page, "#facts", / 7.0 s .* unreal/);
    isDown = true;
    await shows(page, "#notice", /does not answer/);
    isDown = false;
    await shows(page, "#notice", /^$/);
  });
});
