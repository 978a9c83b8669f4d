import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_TARGETS } from "~/contracts/refactor";
import { tempFolder } from "~tests/support/folders";
import { withWorkspace } from "~tests/support/refactor";
import { assess } from "../assess";

const FIXTURES = path.join(import.meta.dirname, "fixtures");
/** `outcome: OUTCOME words that the reason, party or steps must hold`, on the finding's line. */
const EXPECTATION = /outcome: (\S+) (.*?)( \*\/)?$/;

test.for(fs.readdirSync(FIXTURES))("each finding in the %s fixtures has its outcome, for its reason", (folder) =>
  withWorkspace(path.join(FIXTURES, folder), async (workspace) => {
    const expected = workspace.paths.flatMap((file) =>
      workspace.lines(file).flatMap((text, index) => {
        const [, outcome, words] = EXPECTATION.exec(text) ?? [];
        return outcome ? [[`${file}:${index + 1}`, expect.stringMatching(new RegExp(`^${outcome}: .*${words}`))]] : [];
      }),
    );
    const assessments = await assess(workspace, DEFAULT_TARGETS);
    const actual = assessments.map(({ file, line, outcome, reason, party, rotate, guide }) => [
      `${file}:${line}`,
      `${outcome}: ${reason} ${party?.name} ${[...rotate, ...(guide?.steps ?? [])].join(" ")}`,
    ]);
    expect(Object.fromEntries(actual)).toEqual(Object.fromEntries(expected));

    for (const { outcome, evidence, party, guide, question } of assessments) {
      expect(evidence[0]?.code).toBeTruthy();
      expect(Boolean(party?.ask)).toBe(outcome === "dictated");
      expect(Boolean(guide?.steps.length)).toBe(outcome === "manual");
      expect(Boolean(question)).toBe(outcome === "needs-confirmation");
    }
  }),
);

test("a strong-name key is not told to become ML-DSA", () => {
  const { publicKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const folder = tempFolder({ "app.snk": publicKey.export({ type: "spki", format: "pem" }).toString() });
  return withWorkspace(folder, async (workspace) => {
    expect(await assess(workspace, DEFAULT_TARGETS)).toMatchObject([
      { outcome: "dictated", party: { name: "The .NET runtime" }, guide: undefined },
    ]);
  });
});
