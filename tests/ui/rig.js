// The daemon in $DOWNRANGED on loopback, and the Chromium on PATH, or in $CHROMIUM, to look at it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000); // Only to end a hang.

export async function startDaemon(flags = []) {
  const child = spawn(
    process.env.DOWNRANGED,
    ["--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0", ...flags],
    { stdio: ["ignore", "pipe", "ignore"] },
  );
  const ended = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  assert.equal(typeof line, "string", "the daemon did not start");
  const daemon = {
    url: line.match(/http:\/\/[\d.:]+/)[0],
    token: "",
    async ask(method, path, body) {
      const isFile = typeof body === "string" || body instanceof Uint8Array;
      const response = await fetch(daemon.url + path, {
        method,
        body: isFile ? body : JSON.stringify(body),
        headers: daemon.token ? { Authorization: `Bearer ${daemon.token}` } : {},
      });
      if (!response.ok) assert.fail(await response.text());
      return response.headers.get("Content-Type").includes("json")
        ? response.json()
        : new Uint8Array(await response.arrayBuffer());
    },
    signal: (name) => child.kill(name),
    async stop() {
      child.kill("SIGKILL");
      await ended;
    },
  };
  return daemon;
}

export async function startBrowser() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH; install it, or set CHROMIUM");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
  const context = await browser.newContext({ viewport: { width: 1100, height: 640 } });
  return { newPage: () => context.newPage(), close: () => browser.close() };
}

/** `faults` collects errors, shader failures, breaches of the policy and requests outside `url`. */
export async function openPage(browser, url, prepare = async () => {}) {
  const page = await browser.newPage();
  await prepare(page);
  const faults = [];
  const base = url.split("#")[0];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
      faults.push(message.text());
  });
  page.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, "")
        .startsWith(base)
    )
      faults.push(`fetched ${request.url()}`);
  });
  // The picture is kept after it is shown, so that a test can read it.
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, asked) {
      return getContext.call(this, kind, { ...asked, preserveDrawingBuffer: true });
    };
    addEventListener("securitypolicyviolation", (event) =>
      console.error(`breached ${event.violatedDirective}`),
    );
  });
  await page.goto(url);
  return { page, faults };
}

/** Polls until `read` gives a value that `wanted`, a function or a pattern, accepts. */
export async function until(read, wanted) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await read();
    if (wanted instanceof RegExp ? wanted.test(value) : wanted(value)) return value;
    assert.ok(Date.now() < deadline, `wanted ${wanted}, and still have ${JSON.stringify(value)}`);
    await sleep(100);
  }
}

/** Waits for the visible text of what `selector` matches, joined by new lines. */
export const shows = (page, selector, pattern) =>
  until(
    async () => (await page.locator(`${selector} >> visible=true`).allInnerTexts()).join("\n"),
    pattern,
  );

/** How many of the 3D view's pixels are plainly of each of these colours. */
export const tints = (page) =>
  page.evaluate(() => {
    const source = document.querySelector("canvas");
    const copy = new OffscreenCanvas(source.width, source.height).getContext("2d");
    copy.drawImage(source, 0, 0);
    const { data } = copy.getImageData(0, 0, source.width, source.height);
    const counts = { red: 0, green: 0, amber: 0, teal: 0, violet: 0, grey: 0 };
    for (let i = 0; i < data.length; i += 4) {
      const [r, g, b] = data.subarray(i, i + 3);
      counts.red += r > g + 25 && r > b + 20;
      counts.green += g > r + 25 && g > b + 5;
      counts.amber += r > g + 15 && g > b + 30;
      counts.violet += b > r + 10 && r > g + 4;
      counts.grey += r > 55 && b < r + 25 && Math.abs(g - (r + b) / 2) < 4;
      counts.teal += g > r + 35 && b > g && b < g + 25;
    }
    return counts;
  });

/** Where a label stands over the 3D view. */
export async function labelAt(page, text) {
  const label = page.locator(".label", { hasText: text });
  const { x, y, width } = await until(() => label.boundingBox(), Boolean);
  return { x: x + width / 2, y };
}
