// A folder that is reached through fields is not followed, so a text search tells what it seems to be. That proves nothing local.
import type { End } from "../flow/ends";
import type { Trace } from "../flow/trace";

const MAKES_TEMPORARY = /\b(TemporaryDirectory|mkdtemp(Sync)?|MkdirTemp|createTempDirectory|CreateTempSubdirectory)\(/;
const FOLDER_NAME = /\b\w*(dir|path|folder)\w*\b(?!\()/gi;
const MAX_HOPS = 2;

function isTemporary(code: string, expression: string, hops: number): boolean {
  return (
    hops > 0 &&
    (expression.match(FOLDER_NAME) ?? []).some((name) => {
      const values = [...code.matchAll(new RegExp(`\\b${name} :?= (.*)`, "g"))].map(([, value = ""]) => value);
      return (
        values.length > 0 && values.every((value) => MAKES_TEMPORARY.test(value) || isTemporary(code, value, hops - 1))
      );
    })
  );
}

export function withFolder({ workspace, folders }: Trace, end: End): End {
  const { joinedAt } = end.flow;
  const join = end.kind === "file" && joinedAt ? folders.find(({ flow }) => flow.joinedAt === joinedAt) : undefined;
  return join && isTemporary(workspace.text(join.flow.file) ?? "", join.flow.node.text, MAX_HOPS)
    ? { ...end, note: "names a file in a folder that seems to be temporary" }
    : end;
}
