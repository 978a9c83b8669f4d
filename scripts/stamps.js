// Content stamps that tell whether the install and the build are current.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export const BUILD_STAMP = "build/source.stamp";
const BUILD_INPUTS = [
  "app",
  "db",
  "public",
  "scripts/build.js",
  "scripts/bundle-server.js",
  "scripts/remix-serve.js",
  "package-lock.json",
  "remix.config.js",
  "vite.config.ts",
];

function filesUnder(entry) {
  if (!fs.existsSync(entry)) return [];
  if (!fs.statSync(entry).isDirectory()) return [entry];
  return fs.readdirSync(entry).flatMap((name) => filesUnder(path.join(entry, name)));
}

/** Changes whenever the same repository could give other findings. */
export function rulesStamp() {
  const hash = createHash("sha256");
  const sources = ["app/scanner", "app/catalog"]
    .flatMap(filesUnder)
    .filter((file) => !/\.test\.ts$|\bfixtures\b/.test(file));
  for (const file of sources.sort()) hash.update(fs.readFileSync(file));
  return hash.digest("hex").slice(0, 12);
}

export function sourceStamp() {
  const hash = createHash("sha256");
  const sources = BUILD_INPUTS.flatMap(filesUnder).filter((file) => !file.endsWith(".test.ts"));
  for (const file of sources.sort()) hash.update(file).update(fs.readFileSync(file));
  return hash.digest("hex");
}
