// Writes app.js, app.css, index.html and report.html to the current folder, whose node_modules it uses.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const source = join(import.meta.dirname, "src");
createRequire(resolve("package.json"))("esbuild").buildSync({
  entryPoints: { app: join(source, "main.tsx") },
  nodePaths: [resolve("node_modules")],
  outdir: ".",
  bundle: true,
  minify: true,
  target: "es2022",
  banner: { js: "/* Includes Preact (MIT licence, Jason Miller) and D3 (ISC licence, Mike Bostock). */" },
});

const read = (path) => readFileSync(path, "utf8");
const page = (head, body) =>
  read(join(source, "page.html"))
    .replace("<!-- head -->", () => head)
    .replace("<!-- body -->", () => body);
writeFileSync("index.html", page('<link rel="stylesheet" href="app.css">', '<script src="app.js"></script>'));

const [script, style] = [read("app.js"), read("app.css")];
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const policy = `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; img-src data:; base-uri 'none'`;
writeFileSync(
  "report.html",
  page(
    `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${style}</style>`,
    `<script type="application/json" id="data">{{data}}</script>\n<script>${script}</script>`,
  ),
);
