import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { download, open, scratch, serve, soon, studyOf } from "./support.js";

const markup = `</script><!--<img src=x onerror="window.hacked=1">`;
const hour = (count) => new Date(Date.UTC(2021, 0, 1, count)).toISOString();
const times = (count, rows) => Array.from({ length: count }, (_, i) => rows(i)).flat();
const reportOf = (study) => pathToFileURL(join(scratch, study, "report.html")).href;

/** The first episode's page, and then the report. */
async function bothViews(t, study) {
  const explorer = await open(t, (await serve(study)).url);
  await explorer.locator(".sentence").first().click();
  const pages = [explorer, await open(t, reportOf(study))];
  for (const page of pages) {
    await page.locator(".timeline .hit").first().waitFor();
    assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|undefined|null|Invalid/);
  }
  return pages;
}

test("markup in a headline stays text, and only web links are live", async (t) => {
  const study = studyOf("markup", [
    ["time", "event", "text", "source", "link"],
    ...times(6, (i) => [
      [hour(240 * i), "earthquake|hit|Japan", `Earthquake hits Japan. ${markup}`, markup, "javascript:window.hacked=1"],
      [hour(240 * i + 24), "minister|resign|", "Finance minister resigns", "=1+1", "https://news.example/resigns"],
    ]),
  ]);
  const pages = await bothViews(t, study);
  for (const page of pages) {
    assert.ok((await page.locator(".reported.first .headline").first().textContent()).includes(markup));
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.evaluate(() => window.hacked), undefined);
    const links = await page.locator(".headline a").evaluateAll((all) => all.map((link) => link.href));
    assert.deepEqual([...new Set(links)], ["https://news.example/resigns"]);
  }
  const table = await download(pages[0], pages[0].getByRole("link", { name: "CSV" }));
  assert.match(table, /'=1\+1/);
});

test("coded events on integer ticks keep any name as text, through links and charts", async (t) => {
  const names = [`${markup} & ?a=%20#`, "=SUM(A1)"];
  const rows = times(12, (i) => names.map((name, lag) => [10 * i + lag, name]));
  const [page] = await bothViews(t, studyOf("coded", [["time", "event"], ...rows]));
  assert.ok((await page.locator("h1").textContent()).includes(names[0]));
  const svg = await download(page, page.getByRole("button", { name: "Save timeline as SVG" }));
  assert.doesNotMatch(svg, /<img|<!--/);
  await page.locator("h1 a.antecedent").click();
  assert.equal(await page.locator(".standfirst code").textContent(), names[0]);
});

test("a short archive of hours says that it cannot judge luck, in the study's own time", async (t) => {
  const rows = times(5, (i) => [
    [hour(20 * i), "pump fails"],
    [hour(20 * i + 2), "alarm sounds"],
  ]);
  const study = studyOf("hours", [["time", "event"], ...rows], "--tick", "1h", "--timezone", "Asia/Tokyo");
  for (const page of await bothViews(t, study)) {
    assert.equal(await page.locator(".verdict .badge").first().textContent(), "Too short to judge");
    await page.getByText("1 Jan 2021, 11:00 · 2 hours later").waitFor();
  }
});

test("only a planted link is left when the list is cut to what beats luck", async (t) => {
  let state = 1;
  const tick = () => (state = (state * 48271) % 2147483647) % 3000;
  const link = (start) => [
    [start, "spark"],
    [start + 1, "fire"],
  ];
  const rows = [...times(3000, (i) => [[i, `noise ${tick() % 20}`]]), ...times(60, () => link(tick()))];
  const page = await open(t, (await serve(studyOf("planted", [["time", "event"], ...rows]))).url);
  await page.getByLabel("Only what beats luck").check();
  await soon(async () => assert.deepEqual(await page.locator(".badge").allTextContents(), ["Beats luck"]));
  assert.match(await page.locator(".sentence").textContent(), /spark.*fire/);
});

test("a search keeps S&P whole, and takes a curly apostrophe", async () => {
  const names = ["S&P falls", "Spain protests", "O'Brien speaks"];
  const rows = times(12, (i) => names.map((name, lag) => [10 * i + lag, name]));
  const server = await serve(studyOf("marks", [["time", "event"], ...rows]));
  for (const [q, name] of [
    ["S&P", names[0]],
    ["O’Brien", names[2]],
  ]) {
    assert.deepEqual(
      (await server.get("complete", { q })).events.map(({ event }) => event),
      [name],
    );
  }
});

test("an archive without episodes says what to try", async (t) => {
  const study = studyOf("empty", [
    ["time", "event"],
    [1, "a"],
  ]);
  for (const url of [(await serve(study)).url, reportOf(study)]) {
    await (await open(t, url)).getByText("Study a longer archive").waitFor();
  }
});

test("a claim that fails does not hold, and one about a noun leads to its class", async (t) => {
  const rows = Array.from({ length: 140 }, (_, day) => [
    day,
    ...(day % 10 === 0 ? ["gold", "rise"] : day % 10 === 2 ? ["MusicalArtist", "die"] : ["oil", "fall"]),
  ]);
  const singers = [9, 39, 69, 99, 129].map((day) => [day, "singer", "die"]);
  const study = studyOf("singers", [["time", "subject", "verb"], ...rows, ...singers]);
  const page = await open(t, `${(await serve(study)).url}#/claim?antecedent=gold rises&consequent=a singer dies`);
  await page.getByText("Does not hold", { exact: true }).waitFor();
  await page.getByText("counts only that wording").getByRole("link").click();
  await page.getByText("Followed 14 times out of 14").first().waitFor({ state: "attached" });
});

test("a long window of short ticks is said in days, and its chart's labels fit a phone", async (t) => {
  const rows = times(5, (i) => [
    [hour(1000 * i), "pump fails"],
    [hour(1000 * i + 608), "alarm sounds"],
  ]);
  const study = studyOf("quarters", [["time", "event"], ...rows], "--tick", "15m", "--max-interval", "2880");
  const page = await open(t, `${(await serve(study)).url}#/claim?antecedent=pump fails&consequent=alarm sounds`);
  await page.setViewportSize({ width: 375, height: 800 });
  await page.getByText("25 days 8 hours later").first().waitFor();
  const labels = page.locator("figure", { hasText: "How many minutes later" }).locator("text.label:not(:empty)");
  await soon(async () => {
    const boxes = await labels.evaluateAll((all) => all.map((label) => label.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length > 2 && boxes.slice(1).every((box, i) => box.left >= boxes[i].right));
  });
});
