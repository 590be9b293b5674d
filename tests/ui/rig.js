// The daemon in $DOWNRANGED on loopback, and the Chromium on PATH, or in $CHROMIUM, to look at it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export async function startDaemon(flags = [], port = 0) {
  const child = spawn(
    process.env.DOWNRANGED,
    ["--http", `127.0.0.1:${port}`, "--nng", "tcp://127.0.0.1:0", ...flags],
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
    async stop() {
      child.kill("SIGKILL");
      await ended;
    },
  };
  return daemon;
}

export function startBrowser() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH; install it, or set CHROMIUM");
  return chromium.launch({
    executablePath,
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
}

/** `faults` collects errors, shader failures, breaches of the policy and requests outside `url`. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 640 }, ...options });
  const faults = [];
  const base = url.split("#")[0];
  page.setDefaultTimeout(60_000);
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
  await page.goto(url);
  return { page, faults };
}
