import fs from "node:fs";
import path from "node:path";
import { expect, test, type TestContext } from "vitest";
import { DEFAULT_TARGETS, REFACTOR_LANGUAGES, type SignatureTarget } from "~/contracts/refactor";
import { signatureRecipe } from "~/refactor/recipes/signature";
import { targetOf } from "~/refactor/recipes/signature/target";
import { tempFolder } from "~tests/support/folders";
import { migrate } from "~tests/support/refactor";
import { BUILDS, FIXTURES, readFixture, type Variant } from "./toolchains";

type Choice = { to: SignatureTarget; hybrid: boolean };

const USUAL: Choice[] = [false, true].map((hybrid) => ({ to: "ml-dsa-65", hybrid }));
const HYBRIDS: Choice[] = [
  { to: "ml-dsa-44", hybrid: true },
  { to: "hybrid-ecdsa-ml-dsa", hybrid: false },
  { to: "ml-dsa-87", hybrid: true },
  { to: "hybrid-rsa-ml-dsa", hybrid: false },
];
/** These share a dialect with JavaScript and C, which run every parameter set. */
const SAMPLED = ["typescript", "cpp"];
/** A fixed layout fits no ECDSA hybrid, Web Crypto, EVP_PKEY_sign and RSA_sign have none, and the others share their helper with a fixture that runs both. */
const PURE_ONLY = ["layout", "ecdsa", "rsa", "pss", "web-crypto", "hashes", "low-level"];

async function variantOf(language: string, fixture: string, signature: Choice) {
  const name = `${fixture}${signature.to}${signature.hybrid}`.replace(/\W/g, "");
  const select = signatureRecipe.handles;
  const { root, results, verification } = await migrate(readFixture(`${language}/${fixture}`, name), {
    targets: { signature },
    select,
  });
  const left = results.filter(({ patched }) => !patched).map(({ file, line, reason }) => `${file}:${line} ${reason}`);
  expect(left, left.join("\n")).toEqual([]);
  expect(verification.remaining.filter(({ severity }) => severity === "error")).toEqual([]);
  return { name, root, target: targetOf({ ...DEFAULT_TARGETS, signature }, true) };
}

/** Each fixture prints whether these verify: its own signature, the folder's first, a tampered message, another key. */
function expectSound(line: string | undefined, { name, target }: Awaited<ReturnType<typeof variantOf>>) {
  const words = line?.split(" ") ?? [];
  expect(words.slice(0, 4).join(" "), name).toBe("true true false false");
  expect(target.signatureBytes - Number(words[4]), name).toBeGreaterThanOrEqual(0);
  expect(target.signatureBytes - Number(words[4]), name).toBeLessThanOrEqual(target.hasFixedSize ? 0 : 6);
}

async function buildLanguage(context: TestContext, language: string) {
  const cell = signatureRecipe.support.find((item) => item.language === language)!;
  const pure = (cell.targets as SignatureTarget[])
    .filter((to) => !to.startsWith("hybrid") && (!SAMPLED.includes(language) || /65|128f/.test(to)))
    .map((to) => ({ to, hybrid: false }));
  const fixtures = fs.readdirSync(path.join(FIXTURES, language)).filter((name) => !name.includes("."));
  const variants = [];
  for (const fixture of fixtures) {
    const usual = language === "cpp" ? [...pure, USUAL[1]!] : PURE_ONLY.includes(fixture) ? USUAL.slice(0, 1) : USUAL;
    const choices = fixture === "files" ? [...pure, ...HYBRIDS] : usual;
    const extra = language === "go" && fixture === "in-memory" ? pure.filter(({ to }) => to !== "ml-dsa-65") : [];
    for (const choice of [...choices, ...extra])
      variants.push({ ...(await variantOf(language, fixture, choice)), fixture });
  }
  const run = BUILDS[language]!(context, variants);
  // Go 1.26 cannot write a pure ML-DSA key as PKCS #8, so those variants are only compiled.
  const runnable = variants.filter(
    ({ fixture, target }) => language !== "go" || fixture !== "files" || target.kind === "composite",
  );
  const jobs = runnable.map((variant): [Variant, string[]] => [variant, [tempFolder()]]);
  const lines = run(jobs);
  for (const [index, variant] of runnable.entries()) expectSound(lines[index], variant);
  const hybrids = runnable.flatMap((variant, index) =>
    variant.fixture === "files" && variant.target.kind === "composite" ? { variant, folder: jobs[index]![1][0]! } : [],
  );
  return { run, hybrids };
}

test("migrated programs run, and hybrids pass between all languages", { timeout: 900_000 }, async (context) => {
  const built = [];
  for (const language of Object.keys(BUILDS).filter((name) => REFACTOR_LANGUAGES.some((known) => known === name))) {
    // One language's failure should not hide another's.
    const result = await buildLanguage(context, language).catch((error: Error & { code?: string }) => {
      if (error.code === "VITEST_PENDING") throw error;
      expect.soft(error.message, `${language}: ${error.message}`).toBe("");
    });
    if (result) built.push({ language, ...result });
  }

  const made = built.flatMap(({ language, hybrids }) => hybrids.map((hybrid) => ({ ...hybrid, language })));
  for (const { language, run, hybrids } of built.filter((item) => item.hybrids.length > 0)) {
    const jobs = hybrids.map(({ variant }): [typeof variant, string[]] => {
      // C# calls .NET's own CompositeMLDsa. RSA keys are slow to make, so that hybrid meets only .NET.
      const meets = (other: string) =>
        other !== language && (!variant.name.includes("rsa") || [language, other].includes("csharp"));
      return [
        variant,
        made
          .filter((other) => other.variant.name === variant.name && meets(other.language))
          .map(({ folder }) => folder),
      ];
    });
    const lines = run(jobs);
    for (const [variant, folders] of jobs)
      for (const index of folders.keys())
        expectSound(lines.shift(), { ...variant, name: `${language} ${variant.name} ${index}` });
  }
});
