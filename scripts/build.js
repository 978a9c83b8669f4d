// Builds the command line and workers (build/node), the grammars (build/grammars) and the web app.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { bundleServer } from "./bundle-server.js";
import { rawImports } from "./raw-imports.js";
import { BUILD_STAMP, rulesStamp, sourceStamp } from "./stamps.js";

const GRAMMARS = [
  "tree-sitter-bash/tree-sitter-bash.wasm",
  "tree-sitter-c/tree-sitter-c.wasm",
  "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm",
  "tree-sitter-cpp/tree-sitter-cpp.wasm",
  "tree-sitter-go/tree-sitter-go.wasm",
  "tree-sitter-java/tree-sitter-java.wasm",
  "tree-sitter-javascript/tree-sitter-javascript.wasm",
  "tree-sitter-php/tree-sitter-php.wasm",
  "tree-sitter-python/tree-sitter-python.wasm",
  "tree-sitter-ruby/tree-sitter-ruby.wasm",
  "tree-sitter-rust/tree-sitter-rust.wasm",
  "tree-sitter-typescript/tree-sitter-tsx.wasm",
  "tree-sitter-typescript/tree-sitter-typescript.wasm",
  "@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm",
  "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm",
];

function copyGrammars() {
  fs.mkdirSync("build/grammars", { recursive: true });
  for (const file of GRAMMARS) fs.copyFileSync(`node_modules/${file}`, `build/grammars/${path.basename(file)}`);
}

/** A scan would spend a twentieth of its time finding and loading the hundred files of these parsers. */
const BUNDLED_PARSERS = ["asn1js", "jsonc-parser", "smol-toml", "yaml"];

/** Each file directly in app/entries is a program. Splitting keeps what a command does not use unloaded. */
async function buildPrograms() {
  fs.rmSync("build/node", { recursive: true, force: true });
  const { dependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  const entries = fs.readdirSync("app/entries").filter((name) => /(?<!\.test)\.ts$/.test(name));
  await build({
    entryPoints: entries.map((name) => `app/entries/${name}`),
    outdir: "build/node",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    external: Object.keys(dependencies).filter((name) => !BUNDLED_PARSERS.includes(name)),
    // Their builds as modules, which need no `require`.
    mainFields: ["module", "main"],
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
    plugins: [rawImports],
    logLevel: "warning",
  });
  fs.writeFileSync("build/node/rules-version", rulesStamp());
}

function buildWebApp() {
  const args = ["node_modules/@remix-run/dev/dist/cli.js", "vite:build", "--logLevel", "warn"];
  // Stdout stays clean for `npm pack`, whose callers read the archive's name from it.
  execFileSync(process.execPath, args, { stdio: ["ignore", 2, 2], env: { ...process.env, NODE_ENV: "production" } });
}

process.chdir(path.join(import.meta.dirname, ".."));
const stamp = sourceStamp();
const withWebApp = !process.argv.includes("--node-only");
// The web app goes first, because Remix empties the build folder.
if (withWebApp) {
  buildWebApp();
  await bundleServer();
}
copyGrammars();
await buildPrograms();
if (withWebApp) fs.writeFileSync(BUILD_STAMP, stamp);
