// Times the explorer as a user meets it: node bench.js STUDY
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: String(execSync("command -v chromium")).trim() });
const page = await browser.newPage();
const times = new Map();

async function timed(name, job) {
  const start = performance.now();
  const result = await job();
  times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
  return result;
}

const server = spawn(join(import.meta.dirname, "../build/portent"), ["serve", process.argv[2], "--port", "0"]);
const url = String(await timed("server start", () => once(server.stdout, "data"))).trim();
await timed("first screen", async () => {
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector(".sentence"));
});
const get = (name, call, parameters) =>
  timed(name, async () => (await fetch(`${url}api/${call}?${new URLSearchParams(parameters)}`)).json());

for (const by of ["sensation", "significance", "support"]) {
  for (const { antecedent, consequent } of await get("list", "episodes", { by })) {
    const q = antecedent.split("|").find(Boolean);
    await get("search", "episodes", { q });
    await get("completion", "complete", { q: q.slice(0, 4) });
    await get("episode", "explain", { antecedent, consequent, shown: 10 });
    await get("what precedes an event", "episodes", { consequent, n: 5 });
  }
}
server.kill();
await browser.close();

for (const [name, list] of times) {
  list.sort((a, b) => a - b);
  const [median, worst] = [list[list.length >> 1], list.at(-1)].map(Math.round);
  console.log(`${name}: median ${median} ms, worst ${worst} ms of ${list.length}`);
}
