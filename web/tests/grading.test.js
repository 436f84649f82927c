import assert from "node:assert/strict";
import { test } from "node:test";

import { demoStudy, listsTop, open, portent, sentences, serve, soon, topRows } from "./support.js";

const given = (page) => page.locator(".grades [aria-pressed=true]").allTextContents();
const shows = (page, grades) => soon(async () => assert.deepEqual(await given(page), grades));
const comeBack = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

async function openList(t, server) {
  const page = await open(t, server.url);
  await page.locator(".sentence").first().waitFor();
  return page;
}

test("grades survive two tabs, a killed server and a new run", async (t) => {
  const study = demoStudy("kept");
  const first = await serve(study);
  const [one, two] = [await openList(t, first), await openList(t, first)];
  await one.keyboard.type("j41k2");
  await shows(one, ["4", "2"]);
  await two.keyboard.type("jjj03kx");
  await shows(two, ["4", "2", "0"]);
  await comeBack(one);
  await shows(one, ["4", "2", "0"]);
  const stored = await first.get("grades");

  await first.stop("SIGKILL");
  await one.keyboard.press("1");
  await one.getByText("The grade was not saved").waitFor();
  await shows(one, ["4", "2", "0"]);

  const second = await serve(study, first.port);
  assert.deepEqual(await second.get("grades"), stored);
  portent("run", "demo.csv", "-o", study, "--max-interval", "4");
  assert.deepEqual(await second.get("grades"), stored);
  await comeBack(two);
  await listsTop(two, study);
});

test("retraining sinks what was graded dull, for the command line too", async (t) => {
  const study = demoStudy("retrained");
  const page = await openList(t, await serve(study));
  const before = await sentences(page);
  assert.ok(await page.getByRole("button", { name: "Retrain" }).isDisabled());
  await page.keyboard.type("j0000044444");
  await page.getByRole("button", { name: "Retrain" }).click();
  await page.getByText("Ranked anew from 10 grades").waitFor();
  await listsTop(page, study);
  assert.ok(!before.slice(0, 5).includes((await sentences(page))[0]));
});

test("no key or click loses a grade, and j goes on after more rows", async (t) => {
  const server = await serve(demoStudy("slips"));
  const page = await open(t, `${server.url}#/?n=2`);
  await page.locator(".sentence").first().waitFor();
  await page.keyboard.type("j123");
  await page.getByRole("button", { name: "Show more" }).click();
  await page.locator(".sentence").nth(3).waitFor();
  await page.keyboard.type("j4");
  await shows(page, ["1", "2", "4"]);
  const last = page.locator(".grades").last();
  await last.getByRole("button", { name: "0" }).dblclick();
  await page.keyboard.press("Enter");
  await page.locator(".grades").first().getByRole("button", { name: "Remove the grade" }).click();
  await shows(page, ["2", "4", "0"]);

  const [, , best] = await sentences(page);
  await page.getByRole("link", { name: "3 grades" }).click();
  await shows(page, ["4", "2", "0"]);
  assert.ok(best.startsWith((await sentences(page))[0]));
});

test("retraining says so when it moves nothing", async (t) => {
  const page = await openList(t, await serve(demoStudy("unmoved")));
  const before = await sentences(page);
  await page.keyboard.type("j4");
  await page.getByRole("button", { name: "Retrain" }).click();
  await page.getByText("The first patterns stay as they were").waitFor();
  assert.deepEqual(await sentences(page), before);
});

test("an open page follows a new run, and tells of a server that stops and returns", async (t) => {
  const study = demoStudy("changing");
  const server = await serve(study);
  const page = await openList(t, server);
  portent("run", "demo.csv", "-o", study, "--max-interval", "4");
  await page.getByText("The study has changed").waitFor();
  await listsTop(page, study);
  await server.stop("SIGKILL");
  await page.getByRole("alert").getByText("The server does not answer").waitFor();
  await page.getByRole("link", { name: "CSV" }).click();
  await page.getByText("The file was not saved").waitFor();
  await page.getByRole("button", { name: "Support" }).click();
  await page.getByText("That did not work").waitFor();
  await serve(study, server.port);
  await listsTop(page, study, "--by", "support");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("an episode is graded on its own page, and typing in a field grades nothing", async (t) => {
  const study = demoStudy("single");
  const server = await serve(study);
  const [{ antecedent, consequent }] = topRows(study);
  const page = await open(t, `${server.url}#/claim?${new URLSearchParams({ antecedent, consequent })}`);
  await page.getByRole("group", { name: "Your grade" }).waitFor();
  await page.keyboard.press("3");
  await shows(page, ["3"]);
  await page.getByLabel("Whenever").press("1");
  await comeBack(page);
  assert.deepEqual(await server.get("grades"), [{ antecedent, consequent, grade: 3 }]);
});
