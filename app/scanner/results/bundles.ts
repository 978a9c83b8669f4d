// A file of many authorities' certificates is a trust store that someone else publishes.
import type { Finding } from "~/contracts/finding";
import type { Ownership } from "./ownership";

/** A project's own chain, with its earlier roots, is far shorter. */
const MIN_AUTHORITIES = 20;
/** Old roots predate the extension that marks an authority. */
const MIN_AUTHORITY_SHARE = 0.9;

/** Takes all the findings of one file. */
export function isPublishedBundle(findings: readonly Finding[], owner: Ownership): boolean {
  const subjects = new Set(
    findings.flatMap(({ certificate }) => (certificate?.isAuthority && certificate.subject) || []),
  );
  const authorities = findings.filter(({ certificate }) => certificate?.isAuthority).length;
  if (subjects.size < MIN_AUTHORITIES || authorities < findings.length * MIN_AUTHORITY_SHARE) return false;
  return [...subjects].filter((subject) => owner.isNamedIn(subject)).length < subjects.size / 2;
}
