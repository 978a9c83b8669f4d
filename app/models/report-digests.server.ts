import { and, between, count, eq, gt, inArray, type SQL, sql } from "drizzle-orm";
import type { Finding } from "~/contracts/finding";
import { PRODUCT_VERSION } from "~/contracts/product";
import type { ReportDigest } from "~/contracts/report-digest";
import type { Rating, Risk, Scope } from "~/contracts/risk";
import type { Triage } from "~/contracts/triage";
import { db, transaction } from "~db/client";
import { reportDigests, reportRisks } from "~db/schema/planning";
import { findings } from "~db/schema/scans";
import { FINDINGS_PER_BATCH } from "./finding-batches.server";

/** Raise the number when a digest's shape changes, so that stored ones are derived again. */
const RELEASE = `${PRODUCT_VERSION} shape 2`;

interface RiskFilter {
  family?: string | null;
  tile?: Rating | null;
  scores?: { from: number; to: number };
}

type TriageColumns = Pick<typeof findings.$inferSelect, "triage" | "triageParty" | "triageUntil">;

/** A decision that lacks its party or date leaves the work with us. */
function triageOf({ triage: decision, triageParty: party, triageUntil: until }: TriageColumns): Triage | null {
  if (decision === "dictated") return party ? { decision, party } : null;
  if (decision === "accepted") return until ? { decision, until: until.slice(0, 10) } : null;
  return decision && { decision };
}

/** No statement stays open between batches, so the caller may wait. */
export function* triagedFindingBatches(scanId: number): Generator<{ finding: Finding; triage: Triage | null }[]> {
  const { id, data, triage, triageParty, triageUntil } = findings;
  const nextBatch = db()
    .select({ id, data, triage, triageParty, triageUntil })
    .from(findings)
    .where(and(eq(findings.scanId, scanId), gt(id, sql.placeholder("afterId"))))
    .orderBy(id)
    .limit(FINDINGS_PER_BATCH)
    .prepare();
  for (let rows = nextBatch.all({ afterId: 0 }); rows.length > 0; rows = nextBatch.all({ afterId: rows.at(-1)?.id })) {
    yield rows.map((row) => ({ finding: row.data, triage: triageOf(row) }));
  }
}

function within(table: typeof reportDigests | typeof reportRisks, { scanId, includesTests }: Scope): SQL | undefined {
  return and(eq(table.scanId, scanId), eq(table.includesTests, includesTests));
}

export function findDigest(scope: Scope): ReportDigest | undefined {
  const isCurrent = eq(reportDigests.release, RELEASE);
  return db()
    .select()
    .from(reportDigests)
    .where(and(within(reportDigests, scope), isCurrent))
    .get()?.digest;
}

export function deleteDigests(scanId: number): void {
  db().delete(reportDigests).where(eq(reportDigests.scanId, scanId)).run();
}

/** Clears the way for `insertRisks`. */
export function deleteDigestAndRisks(scope: Scope): void {
  transaction(() => {
    for (const table of [reportDigests, reportRisks]) db().delete(table).where(within(table, scope)).run();
  });
}

export function insertRisks(scope: Scope, risks: readonly Risk[]): void {
  const { placeholder } = sql;
  const insert = db()
    .insert(reportRisks)
    .values({
      ...scope,
      rank: placeholder("rank"),
      likelihood: placeholder("likelihood"),
      impact: placeholder("impact"),
      family: placeholder("family"),
      risk: placeholder("risk"),
    })
    .prepare();
  transaction(() => {
    for (const risk of risks) insert.run({ ...risk, risk });
  });
}

export function insertDigest(scope: Scope, digest: ReportDigest): void {
  db()
    .insert(reportDigests)
    .values({ ...scope, release: RELEASE, digest })
    .run();
}

function selectRisks(scope: Scope, condition: SQL | undefined) {
  return db()
    .select({ risk: reportRisks.risk })
    .from(reportRisks)
    .where(and(within(reportRisks, scope), condition))
    .orderBy(reportRisks.rank);
}

export function selectRisksRanked(scope: Scope, ranks: number[]): Risk[] {
  return selectRisks(scope, inArray(reportRisks.rank, ranks))
    .all()
    .map((row) => row.risk);
}

export function selectRiskPage(
  scope: Scope,
  { family, tile, scores }: RiskFilter,
  offset: number,
  limit: number,
): { risks: Risk[]; total: number } {
  const { likelihood, impact } = reportRisks;
  const condition = and(
    family ? eq(reportRisks.family, family) : undefined,
    tile ? and(eq(likelihood, tile.likelihood), eq(impact, tile.impact)) : undefined,
    scores && between(sql`${likelihood} * ${impact}`, scores.from, scores.to),
  );
  const all = db()
    .select({ total: count() })
    .from(reportRisks)
    .where(and(within(reportRisks, scope), condition))
    .get();
  const rows = selectRisks(scope, condition).limit(limit).offset(offset).all();
  return { risks: rows.map((row) => row.risk), total: all?.total ?? 0 };
}
