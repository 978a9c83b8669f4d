import { expect, test } from "vitest";
import type { Cbom } from "~/contracts/cbom";
import { PRODUCT_VERSION } from "~/contracts/product";
import { sumOf } from "~/planning/grouping";
import { summarise } from "~/scanner/results/summary";
import { db } from "~db/client";
import { reportDigests } from "~db/schema/planning";
import { findings as table } from "~db/schema/scans";
import { EMPTY_COVERAGE, finding } from "~tests/support/report-input";
import { digestOf, invalidateReport } from "./report-digests.server";
import { storeCbom } from "./stored-cbom.server";

test("aggregates are kept until they are invalidated, even while they are being derived", async () => {
  const findings = Array.from({ length: 1200 }, (_, index) => finding({ algorithm: "md5" }, index));
  const cbom: Cbom = {
    repo: { name: "billing" },
    meta: { fingerprint: "f", engine: "test", generatedAt: new Date().toISOString() },
    summary: summarise(findings, { filesRead: 1, classification: "application" }),
    coverage: EMPTY_COVERAGE,
    findings,
  };
  const scope = { scanId: (await storeCbom(cbom, { projectName: "Billing" }, "admin")).id, includesTests: false };
  expect(sumOf((await digestOf(scope)).uses)).toBe(1200);

  db().update(table).set({ triage: "dictated", triageParty: "Bank" }).run();
  expect((await digestOf(scope)).uses[0]!.triage).toBeNull();
  invalidateReport(scope.scanId);
  expect((await digestOf(scope)).uses[0]!.triage).toEqual({ decision: "dictated", party: "Bank" });

  // One that was stored in an earlier shape is derived again.
  db().update(reportDigests).set({ release: PRODUCT_VERSION }).run();
  db().update(table).set({ triage: null }).run();
  expect((await digestOf(scope)).uses[0]!.triage).toBeNull();

  invalidateReport(scope.scanId);
  const underWay = digestOf(scope);
  db().update(table).set({ triage: "false-positive" }).run();
  invalidateReport(scope.scanId);
  expect((await underWay).leftOut["false-positive"]).toBe(1200);
});
