// npm ignores the `overrides` of a package that it installs, so the server carries the Remix that it was tested with.
import fs from "node:fs";
import { build } from "esbuild";

const VITE_OUTPUT = "build/server-parts";

/** The CommonJS packages inside the bundle load Node's modules and React with `require`. */
const DEFINE_REQUIRE = `import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);`;

/** Makes Vite's server build and remix-serve share one copy of each package that is not in `dependencies`. */
export async function bundleServer() {
  const { dependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  fs.rmSync(VITE_OUTPUT, { recursive: true, force: true });
  fs.renameSync("build/server", VITE_OUTPUT);
  await build({
    entryPoints: { index: `${VITE_OUTPUT}/index.js`, "remix-serve": "scripts/remix-serve.js" },
    outdir: "build/server",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    // fsevents is an optional addon of the file watcher, which remix-serve starts only in development.
    external: [...Object.keys(dependencies), "fsevents"],
    // Vite has already dropped what is unused, and package.json's `sideEffects` does not describe its output.
    ignoreAnnotations: true,
    banner: { js: DEFINE_REQUIRE },
    logLevel: "warning",
  });
  fs.rmSync(VITE_OUTPUT, { recursive: true });
}
