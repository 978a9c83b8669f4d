// Code that the digest is not seen to reach, and that expects its old length all the same.
import type { Node } from "web-tree-sitter";
import { follow } from "~/refactor/flow/follow";
import { LISTS_FILES } from "~/refactor/flow/vocabulary";
import { weakHashOf } from "~/refactor/outcome/partners";
import { contains, type Site, unitOf } from "~/refactor/syntax/nodes";
import { Declined, type Draft } from "./draft";
import type { Reach } from "./reach";
import { HEX_LENGTH } from "./spellings";

const NEARBY_CHARACTERS = 400;

function matchesIn({ workspace }: Draft, file: string, patterns: string[], nearby = /^/): Site[] {
  const text = workspace.text(file) ?? "";
  return [...text.matchAll(new RegExp(patterns.join("|"), "g"))].flatMap(({ index, 0: { length } }) => {
    const around = text.slice(Math.max(0, index - NEARBY_CHARACTERS), index + NEARBY_CHARACTERS);
    const node = nearby.test(around) && workspace.syntax(file)?.namedDescendantForIndex(index, index + length);
    return node && !node.type.includes("comment") ? [{ file, node }] : [];
  });
}

/** Whether a length is that of another finding's digest. */
function isAnothers({ workspace, covers }: Draft, reach: Reach, { file, node }: Site): boolean {
  const holdsIt = (holder: Node | undefined): boolean => holder !== undefined && contains(holder, node);
  return workspace.findingsIn(file).some((finding) => {
    const call = covers.includes(finding) ? undefined : workspace.nodeOf(finding);
    if (!call) return false;
    if (contains(unitOf(node), call)) return true;
    const variables = weakHashOf(finding) ? [...(follow(workspace, finding)?.variables.keys() ?? [])] : [];
    return variables.some(
      (variable) =>
        !reach.variables.includes(variable) &&
        variable.writes.some((write) => write.file === file && holdsIt(write.holder)),
    );
  });
}

/** A reader that cuts a tag out of a message at the old length would reject every new message. */
function declineFixedCuts(draft: Draft, files: Iterable<string>): void {
  const bytes = HEX_LENGTH[draft.hash] / 2;
  const tag = String.raw`(?:[mM]ac|MAC|[hH]ash|[dD]igest|[tT]ag|[sS]um)\w* :?= `;
  const cut = String.raw`\b${bytes}(?=[)\]])(?<=${tag}[^;\n]{0,80}(?:(?:copyOf(?:Range)?|slice|subarray|Take)\([^;\n]{0,80}|\[\d*:)${bytes})`;
  const flows = draft.traces.flatMap(({ reached }) => [...reached.values()]);
  const cutsDigest = ({ file, node }: Site): boolean =>
    flows.some((flow) => flow.truncated && flow.file === file && contains(flow.node, node));
  const [site] = [...files]
    .flatMap((file) => matchesIn(draft, file, [cut]))
    .filter((found) => !draft.touches(found) && !cutsDigest(found));
  if (site)
    throw new Declined(`A value that is named like a digest is cut out at the old length, ${bytes} bytes`, site);
}

/** Raises a doubt for each such place: a pattern for cache file names, or a reader of a fixed number of bytes. */
export function noteLeftovers(draft: Draft, reach: Reach): void {
  const { workspace, traces, hash } = draft;
  const [bytes, hex] = [HEX_LENGTH[hash] / 2, HEX_LENGTH[hash]];
  const inNames = [`\\]\\{${hex}\\}`, `([lL]en(gth)?\\b[^\\n=!<>]{0,40}|\\.size\\(\\) *)[=!]==? *${hex}\\b`];
  const inTypes = [`\\[${bytes}\\]byte`, `\\[u8; *${bytes}\\]`, `\\b${hash}\\.Size\\b`, `CHAR\\(${hex}\\)`];
  const inReads = [
    `(?<!(toString|Text|setw)\\()(?<=[[(:] ?)(${bytes}|${hex})(?= ?[\\]):,])`,
    `(?<=, )(${bytes}|${hex})(?=,)`,
  ];
  const ends = traces.flatMap((trace) => trace.ends).filter(({ flow }) => !flow.truncated && !flow.guessed);
  const writers = new Set(
    ends.filter(({ kind, note }) => kind === "stored" && /write/i.test(note)).map(({ flow }) => flow.file),
  );
  const own = new Set(reach.units.map(({ file }) => file));
  if (ends.some(({ kind }) => !/^(cache|memory|log|temp)$/.test(kind))) declineFixedCuts(draft, own);
  // A file that a key only passes through has patterns for other things.
  const keepers = new Set([
    ...(ends.every(({ kind, flow }) => kind === "memory" && !flow.joinedAt) && ends.length > 0
      ? []
      : draft.covers.map(({ file }) => file)),
    ...ends.filter(({ kind, flow }) => flow.isPath || !/^(cache|memory|log)$/.test(kind)).map(({ flow }) => flow.file),
  ]);
  const found = [...own].flatMap((file) =>
    matchesIn(draft, file, [...(keepers.has(file) ? inNames : []), ...inTypes, ...(writers.has(file) ? inReads : [])]),
  );

  // Whatever sweeps a cache folder may know its files by their length.
  const [named] = ends.filter(({ kind, note }) => (kind === "cache" || kind === "temp") && note.startsWith("names"));
  const sweepers = named ? workspace.sourceFiles(workspace.language(named.flow.file) ?? "") : [];
  for (const file of sweepers.filter(
    (other) => !keepers.has(other) && !traces[0]?.isTest(other) && LISTS_FILES.test(workspace.text(other) ?? ""),
  ))
    found.push(...matchesIn(draft, file, inNames, named?.kind === "cache" ? /cache/i : /te?mp(?!l)/i));
  draft.doubts.push(...found.filter((site) => !draft.touches(site) && !isAnothers(draft, reach, site)));
}
