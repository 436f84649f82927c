// Studies, servers and a browser for the end-to-end tests. PORTENT_BUILD names another build folder.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../..");
const build = resolve(process.env.PORTENT_BUILD ?? join(root, "build"));
export const scratch = mkdtempSync(join(tmpdir(), "portent-web-"));
const servers = [];
let browser;

after(async () => {
  await browser?.close();
  for (const server of servers) server.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true });
});

const execute = (program, args) => execFileSync(program, args, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
export const portent = (...args) => execute(join(build, "portent"), args);

export function demoStudy(name) {
  execute(join(build, "make_demo"), [join(root, "examples/demo_stories.tsv"), "demo.csv"]);
  portent("run", "demo.csv", "-o", name);
  return name;
}

/** A study of these rows, the first being the header. */
export function studyOf(name, rows, ...options) {
  const line = (row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(",") + "\n";
  writeFileSync(join(scratch, `${name}.csv`), rows.map(line).join(""));
  portent("run", `${name}.csv`, "-o", name, ...options);
  return name;
}

export async function serve(study, port = 0) {
  const child = spawn(join(build, "portent"), ["serve", study, "--port", port], { cwd: scratch });
  servers.push(child);
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(child.stdout, "data"), exited.then(() => assert.fail("no server"))]);
  const url = String(line).trim();
  return {
    url,
    port: new URL(url).port,
    get: async (call, parameters) => (await fetch(`${url}api/${call}?${new URLSearchParams(parameters)}`)).json(),
    stop: async (signal) => child.kill(signal) && (await exited)[0],
  };
}

/** A tab that fails its test on a script error, a breach of the content policy, or a request to elsewhere. */
export async function open(t, url, options) {
  browser ??= await chromium.launch({ executablePath: execute("sh", ["-c", "command -v chromium"]).trim() });
  const page = await browser.newPage(options);
  page.setDefaultTimeout(15_000);
  const faults = [];
  const home = url.startsWith("file:") ? url : new URL(url).origin;
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await file.path(), "utf8");
}

/** Retries the assertions in `check` while the page catches up. */
export async function soon(check) {
  for (const deadline = Date.now() + 15_000; ; await new Promise((wake) => setTimeout(wake, 25))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const sentences = (page) => page.locator(".sentence:not(#findings *)").allTextContents();

export function topRows(study, ...options) {
  portent("top", study, "-o", "top.jsonl", ...options);
  return readFileSync(join(scratch, "top.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
}

/** Waits until the page lists what `portent top` does. */
export function listsTop(page, study, ...options) {
  const expected = topRows(study, ...options).map((row) => row.sentence);
  return soon(async () => assert.deepEqual(await sentences(page), expected));
}
