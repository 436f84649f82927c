import assert from "node:assert/strict";
import { test } from "node:test";

import { demoStudy, download, open, portent, serve, soon, studyOf, topRows } from "./support.js";

const study = demoStudy("demo");
const server = await serve(study);
const [planted] = topRows(study, "--by", "significance");
const explain = (...words) => JSON.parse(portent("explain", study, ...words, "--json"));
const { antecedent_words: first, consequent_words: second } = explain(planted.antecedent, planted.consequent);
const showsCounts = (page, claim) => page.getByText(claim.verdict_parts.counts, { exact: true }).waitFor();
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

test("a whole claim has the same reading and figures on the page, in its files and on the command line", async (t) => {
  const claim = `after ${first}, ${second} within a month`;
  const expected = explain(claim);
  const page = await open(t, `${server.url}#/claim`);
  await page.getByLabel("Your claim").fill(claim);
  await press(page, "Test");
  await showsCounts(page, expected);
  assert.deepEqual(await page.locator(".reading p").allTextContents(), expected.reading);
  await page.getByRole("heading", { name: `Hits ${expected.window.words}` }).waitFor();
  const columns = await page.locator(".lags text.value").allTextContents();
  assert.equal(
    columns.reduce((sum, hits) => sum + Number(hits), 0),
    expected.hits,
  );
  const rows = (await download(page, page.getByRole("link", { name: "CSV" }))).trim().split("\n").slice(1);
  assert.deepEqual(
    [rows.filter((row) => row.startsWith("followed")).length, rows.length],
    [expected.hits, expected.trials],
  );
  await page.getByLabel("Note for the editor").fill("For <b>Monday");
  assert.match(await download(page, page.getByRole("link", { name: "Editor's page" })), /For &lt;b&gt;Monday/);
});

test("a claim that looks back says so in its headlines and its chart", async (t) => {
  const claim = `${first} before ${second}`;
  const expected = explain(claim);
  const page = await open(t, `${server.url}#/claim?claim=${claim}`);
  await showsCounts(page, expected);
  assert.match(await page.locator(".hits .second .when").first().textContent(), /days? before$/);
  assert.deepEqual(
    await page.locator(".lags text.value:not(:empty)").allTextContents(),
    expected.lags.map(({ hits }) => String(hits)),
  );
});

test("a claim that cannot be honoured is refused by name, and stays in its box", async (t) => {
  const page = await open(t, `${server.url}#/claim`);
  const claim = `after ${first}, ${second} unless it rains`;
  await page.getByLabel("Your claim").fill(claim);
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("alert").textContent(), /unless/);
  assert.equal(await page.getByLabel("Your claim").inputValue(), claim);
});

test("a completion replaces what was typed only if it is chosen", async (t) => {
  const page = await open(t, `${server.url}#/claim`);
  await page.getByRole("link", { name: "Choose two events" }).click();
  await page.getByLabel("Whenever").fill(first);
  await page.getByLabel("Soon after").fill("actorr dyes");
  await page.getByRole("option", { name: "an actor dies" }).first().waitFor();
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("alert").textContent(), /actorr/);
  await page.getByLabel("Soon after").click();
  await page.getByRole("option").first().waitFor();
  for (const key of ["ArrowDown", "Enter", "Enter"]) await page.keyboard.press(key);
  const expected = explain(first, "Actor|die|");
  await showsCounts(page, expected);
  await page.reload();
  await soon(async () => assert.equal(await page.getByLabel("Soon after").inputValue(), expected.consequent_words));
});

test("a claim is watched from its page, listed, and given up", async (t) => {
  const page = await open(t, `${server.url}#/claim?claim=after ${first}, ${second} within 3 days`);
  await press(page, "Watch this claim");
  await page.getByText("now under Watched").waitFor();
  await page.getByRole("link", { name: "Watched" }).click();
  const [watch] = JSON.parse(portent("watch", study, "--json"));
  assert.match(watch.claim, /within 3 days/);
  await page.getByRole("heading", { name: watch.claim }).waitFor();
  await page.getByText(watch.since.text).waitFor();
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Stop watching");
  await page.getByText("No claim is watched").waitFor();
});

test("happenings are struck out, redated, added, named and restored, for the command line too", async (t) => {
  const quakes = studyOf("quakes", [
    ["time", "text"],
    ["2021-01-05", "Magnitude 7.1 earthquake hits Japan"],
    ["2021-03-05", "Magnitude 7.4 earthquake strikes Peru"],
    ["2021-05-05", "Magnitude 5.2 earthquake hits Chile"],
    ["2021-07-05", "Magnitude 7.2 earthquake shakes Turkey"],
    ["2021-09-05", "Finance minister resigns"],
  ]);
  const event = "a magnitude 7 earthquake";
  const page = await open(t, `${(await serve(quakes)).url}#/event?event=${event}`);
  const days = page.locator(".happenings li");
  const lists = async (...months) => {
    await soon(async () => {
      const shown = await days.locator(".when").allTextContents();
      assert.deepEqual(
        shown.map((day) => day.split(" ")[1]),
        months,
      );
    });
    await page.locator(".standfirst").getByText(`${months.length} time`).waitFor();
  };
  await lists("Jan", "Mar", "Jul");
  await press(days.first(), "Strike out");
  await lists("Mar", "Jul");
  await press(days.first(), "Redate");
  await page.getByLabel("New date").fill("soon");
  await press(page, "Move");
  await page.getByText("is not a date").waitFor();
  await page.getByLabel("New date").fill("2021-02-27");
  await press(page, "Move");
  await lists("Feb", "Jul");
  await press(page.locator(".near li", { hasText: "Chile" }), "Count it");
  await lists("Feb", "May", "Jul");
  await page.getByLabel("A missing date").fill("2021-08-01");
  await press(page, "Add");
  await lists("Feb", "May", "Jul", "Aug");
  await page.getByLabel("A name to use").fill("my quakes");
  await press(page, "Save name");
  await page.getByText("Saved as").waitFor();
  assert.deepEqual(portent("when", quakes, "my quakes").match(/2021-\d\d/g), [
    "2021-02",
    "2021-05",
    "2021-07",
    "2021-08",
  ]);
  for (const left of [["May", "Jul", "Aug"], ["Jul", "Aug"], ["Aug"], []]) {
    await press(days.first(), "Strike out");
    await lists(...left);
  }
  await press(page.locator(".edits li").first(), "Undo");
  await lists("Jan");
});
