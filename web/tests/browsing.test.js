import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { demoStudy, download, listsTop, open, portent, scratch, sentences, serve, soon, topRows } from "./support.js";

const study = demoStudy("demo");
const server = await serve(study);
const [planted] = topRows(study, "--by", "significance");
const pair = { antecedent: planted.antecedent, consequent: planted.consequent };
const explained = JSON.parse(portent("explain", study, pair.antecedent, pair.consequent, "--json"));
const episodeUrl = `${server.url}#/episode?${new URLSearchParams(pair)}`;

test("the list is that of portent top in each order, and survives a reload", async (t) => {
  const page = await open(t, server.url);
  await listsTop(page, study);
  for (const by of ["support", "significance"]) {
    await page.getByRole("button", { name: by }).click();
    await listsTop(page, study, "--by", by);
  }
  await page.getByRole("button", { name: "Show more" }).click();
  await page.reload();
  await listsTop(page, study, "--by", "significance", "-n", "40");
});

test("a search finds words in either event, and a filter finds all that is under a class", async (t) => {
  const page = await open(t, server.url);
  const allMatch = (pattern) =>
    soon(async () => {
      const found = await sentences(page);
      assert.ok(found.length > 0 && found.every((sentence) => pattern.test(sentence)), found.join("\n"));
    });
  await page.getByRole("combobox").fill("COPP mine");
  await allMatch(/^(?=.*copper)(?=.*miner)/i);
  await page.getByRole("combobox").fill("politici");
  await page.getByRole("option", { name: "Politician filter by class" }).click();
  await allMatch(/politician|minister|senator|mayor|president|governor/i);
  assert.match(page.url(), /class=Politician/);
  await page.getByRole("combobox").fill("zzyzx");
  await page.getByText("No pattern fits").waitFor();
});

test("a search by verb gives exactly the commonest episodes with that verb", async () => {
  const hasVerb = (row) => [row.antecedent, row.consequent].some((event) => event.split("|")[1] === "resign");
  const expected = topRows(study, "--by", "support", "-n", "100000").filter(hasVerb).slice(0, 10);
  const found = await server.get("episodes", { verb: "resign", by: "support", n: 10 });
  assert.ok(found.every(hasVerb));
  assert.deepEqual(
    found.map((row) => row.support),
    expected.map((row) => row.support),
  );
});

test("an episode's page draws each hit and miss, and going back finds its row", async (t) => {
  const page = await open(t, `${server.url}#/?by=significance`);
  await page.locator(".sentence").first().click();
  await page.getByRole("heading", { name: planted.sentence }).waitFor();
  assert.equal(await page.locator(".timeline svg .hit").count(), planted.hits);
  assert.equal(await page.locator(".timeline svg .miss").count(), planted.trials - planted.hits);
  await page.getByText(explained.verdict).waitFor();
  await page
    .getByText(explained.trial_list.find(({ outcome }) => outcome === "hit").consequent_posts[0].text)
    .first()
    .waitFor();
  await page.getByRole("heading", { name: "Why it ranks where it does" }).waitFor();
  await page.goBack();
  await soon(async () => assert.equal(await page.locator(":focus").textContent(), planted.sentence));
});

test("the API explains as the command does, and the page shows more headlines when asked", async (t) => {
  assert.deepEqual(await server.get("explain", pair), explained);
  const page = await open(t, episodeUrl);
  const lists = (count) => soon(async () => assert.equal(await page.locator(".hits li").count(), count));
  await lists(10);
  await page.getByRole("button", { name: "Show more" }).first().click();
  await lists(explained.hits);
});

test("the API takes a whole claim, and reads no file of dates", async () => {
  assert.deepEqual(await server.get("explain", { claim: explained.sentence }), explained);
  const parameters = new URLSearchParams({ ...pair, antecedent: `dates:${study}/study.json` });
  const refusal = await fetch(new URL(`/api/explain?${parameters}`, server.url));
  assert.match((await refusal.json()).error, /is not a date\./);
});

test("variants swap one event for a broader or a narrower one, with the counts of explain", async () => {
  const { broader, narrower } = await server.get("variants", { ...pair, consequent: "Artist|die|" });
  const { occurrences } = await server.get("event", { event: "Artist|die|" });
  assert.ok(
    broader.some(({ consequent }) => consequent.event.endsWith("|die|") && consequent.occurrences > occurrences),
  );
  assert.ok(narrower.some((variant) => variant.consequent.event === "Actor|die|"));
  for (const { antecedent, consequent, hits, trials } of [...broader, ...narrower]) {
    const full = await server.get("explain", { antecedent: antecedent.event, consequent: consequent.event });
    assert.deepEqual([hits, trials], [full.hits, full.trials]);
  }
});

test("an event's page lists what precedes it and what follows it", async (t) => {
  const page = await open(t, episodeUrl);
  await page.locator("h1 a.antecedent").click();
  await page.getByRole("heading", { name: "What follows it" }).waitFor();
  for (const side of ["antecedent", "consequent"]) {
    await listsTop(page.locator(`.${side}-rows`), study, `--${side}`, pair.antecedent, "-n", "5");
  }
});

test("Back undoes an order, a filter and a search, and the order by support shows it", async (t) => {
  const page = await open(t, server.url);
  await page.getByRole("button", { name: "Support" }).click();
  await page
    .getByText(`Support ${topRows(study, "--by", "support")[0].support}`, { exact: true })
    .first()
    .waitFor();
  await page.getByLabel("Hide same story").check();
  await page.getByRole("combobox").pressSequentially("copper");
  await page.goBack();
  await soon(async () => assert.equal(await page.getByRole("combobox").inputValue(), ""));
  await page.goBack();
  await listsTop(page, study, "--by", "support");
  await page.goBack();
  await listsTop(page, study);
});

test("a search takes other forms of a word, accents, and a row's own sentence", async () => {
  const found = async (q) => (await server.get("episodes", { q })).map((row) => row.sentence);
  for (const [typed, plain] of [
    ["actors died", /actor dies/],
    ["cöpper", /copper/],
  ]) {
    assert.match((await found(typed)).join("\n"), plain);
  }
  assert.ok((await found(planted.sentence)).includes(planted.sentence));
});

test("what beats luck leads to as many findings as the heading counts", async (t) => {
  const page = await open(t, `${server.url}#/?beats_luck=1`);
  const [, count] = (await page.locator(".standfirst").textContent()).match(/(\d+) distinct finding/);
  await page.getByRole("link", { name: `List the ${count} distinct` }).click();
  await page.getByText("Holds in both halves").first().waitFor();
  assert.equal((await sentences(page)).length, Number(count));
});

test("a phone is told how to read a row, and has targets of 44 pixels", async (t) => {
  const page = await open(t, server.url, { viewport: { width: 340, height: 700 } });
  await page.getByText("How to read a row").click();
  await page.getByText("0: misread or senseless").waitFor();
  await page.locator(".grades").first().waitFor();
  for (const button of await page.locator(".orders button, .episodes li:first-child button").all()) {
    const { width, height } = await button.boundingBox();
    assert.ok(Math.min(width, height) >= 44);
  }
});

test("a saved chart is named for its pattern, in type that can be read", async (t) => {
  const page = await open(t, episodeUrl, { viewport: { width: 340, height: 700 } });
  const saved = page.waitForEvent("download");
  const svg = await download(page, page.getByRole("button", { name: "Save lags as SVG" }));
  assert.match((await saved).suggestedFilename(), /^after-.*copper.*-lags\.svg$/);
  const lines = [...svg.matchAll(/font-size="16" font-weight="600">([^<]*)/g)].map((match) => match[1]);
  assert.equal(lines.reverse().join(" "), planted.sentence);
});

test("an unknown event gets the nearest ones as a hint", async (t) => {
  const page = await open(t, `${server.url}#/event?event=Actr|dye|`);
  assert.match(await page.getByRole("alert").textContent(), /no event.*Actor\|die\|/s);
});

test("a table is saved as CSV, and a chart as SVG that stands alone", async (t) => {
  const page = await open(t, episodeUrl);
  const evidence = await download(page, page.getByRole("link", { name: "CSV" }));
  assert.equal(evidence.trim().split("\n").length, 1 + explained.trials);
  const svg = await download(page, page.getByRole("button", { name: "Save timeline as SVG" }));
  assert.match(svg, /^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  assert.match(svg, /<circle [^>]*fill="rgb\(/);
  await page.getByRole("link", { name: "Patterns" }).click();
  await page.getByRole("button", { name: "Significance" }).click();
  const table = await download(page, page.getByRole("link", { name: "CSV" }));
  assert.ok(table.startsWith("\ufeff"));
  assert.ok(table.split("\n")[1].includes(planted.sentence));
});

test("a finding leads to its page, and a topic can be left out", async (t) => {
  const page = await open(t, `${server.url}#/?by=link`);
  const [first] = topRows(study, "--by", "link");
  await page.getByText("Holds in both halves").first().waitFor();
  await page.locator(".sentence").first().click();
  await page.getByRole("heading", { name: first.sentence }).waitFor();
  await page.goBack();
  await page.getByText("Topics").click();
  await page.getByLabel("Without").selectOption("business");
  await page.getByText("No pattern fits").waitFor();
});

test("no page is wider than a phone", async (t) => {
  for (const url of [server.url, episodeUrl, `${server.url}#/event?event=Actor|die|`]) {
    const page = await open(t, url, { viewport: { width: 340, height: 700 } });
    await page.locator("svg").first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  }
});

test("the report works offline, and its command reproduces it", async (t) => {
  const page = await open(t, pathToFileURL(join(scratch, study, "report.html")).href, { offline: true });
  await listsTop(page, study);
  const findings = topRows(study, "--by", "link").map((row) => row.sentence);
  assert.ok(findings.length > 0);
  assert.deepEqual(await page.locator("#findings .sentence").allTextContents(), findings);
  assert.equal(await page.locator("figure.timeline").count(), 20 + findings.length);
  portent(...(await page.locator("pre").textContent()).split(" ").slice(1));
  await listsTop(page, "study");
});
