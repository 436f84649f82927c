import assert from "node:assert/strict";
import { request } from "node:http";
import { test } from "node:test";

import { demoStudy, portent, serve } from "./support.js";

const study = demoStudy("demo");
const server = await serve(study);
const json = { "Content-Type": "application/json" };
const grade = (value) => JSON.stringify({ antecedent: "Actor|die|", consequent: "Poet|die|", grade: value });

/** Unlike fetch, this sends the path and the Host as they are given. */
const status = (path, headers, body) =>
  new Promise((resolve, reject) => {
    const options = {
      host: "127.0.0.1",
      port: server.port,
      path,
      headers,
      method: body ? "POST" : "GET",
      agent: false,
    };
    request(options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });

test("only this machine's names are answered", async () => {
  assert.equal(await status("/api/study", { Host: `localhost:${server.port}` }), 200);
  for (const Host of ["news.example", `localhost.news.example:${server.port}`, "127.0.0.1.news.example"]) {
    assert.equal(await status("/api/study", { Host }), 403);
  }
});

test("another site can neither read nor grade", async () => {
  for (const Origin of ["https://news.example", "null", "http://127.0.0.1:1"]) {
    assert.equal(await status("/api/grades", { ...json, Origin }, grade(4)), 403);
  }
  assert.equal(await status("/api/episodes", { "Sec-Fetch-Site": "cross-site" }), 403);
  assert.equal(await status("/api/grades", { "Content-Type": "text/plain" }, grade(4)), 415);
  assert.equal(await status("/api/retrain"), 404);
  assert.deepEqual(await server.get("grades"), []);
});

test("nothing is served but the page and the API", async () => {
  for (const path of ["/study.json", "/grades.sqlite", "/../demo.csv", "/%2e%2e/demo.csv", "/api/../app.js"]) {
    assert.equal(await status(path), 404);
  }
});

test("large and malformed requests are refused", async () => {
  assert.equal(await status("/api/grades", json, grade("x".repeat(70_000))), 413);
  assert.equal(await status(`/api/complete?q=${"x".repeat(9000)}`), 414);
  for (const body of ["{", "[]", "[".repeat(60_000), ...[5, -1, 1.5, "2", 2 ** 32].map(grade)]) {
    assert.equal(await status("/api/grades", json, body), 400, body.slice(0, 80));
  }
  for (const query of ["n=0", "n=1001", "n=few", "by=age", "by=age&q=a", `q=${"a+".repeat(31)}`]) {
    assert.equal(await status(`/api/episodes?${query}`), 400, query);
  }
  assert.equal(await status("/api/explain?antecedent=Actor|die|"), 400);
  assert.equal(await status("/api/complete?q=%ff%00"), 200);
});

test("a missing study and a busy port are clear errors", () => {
  assert.throws(() => portent("serve", "absent"), { status: 1, stderr: /portent run/ });
  assert.throws(() => portent("serve", study, "--port", server.port), { status: 1, stderr: /in use/ });
  assert.throws(() => portent("serve", study, "--port", "70000"), { status: 2 });
});

test("a signal ends the server cleanly", async () => {
  for (const signal of ["SIGINT", "SIGTERM"]) assert.equal(await (await serve(study)).stop(signal), 0);
});
