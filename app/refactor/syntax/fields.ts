// A field's uses, matched by name.
import path from "node:path";
import type { Workspace } from "../workspace";
import { CLASSES, IMPORTS } from "./node-types";
import { ancestor, callNamedBy, field, occurrences, ownerOf, type Site } from "./nodes";
import { filesThatSee, isBare, isLocal, isSelf, typeOfMethodAround, wholeUse } from "./scopes";
import type { Variable } from "./variables";
import { structEntry, type Write, writeAt } from "./writes";

interface FieldUse {
  site: Variable["reads"][number];
  write: Write | undefined;
  isOwn: boolean;
}

/** A file's uses of a name that may be a field. `isOwn` marks those that only a related class could mean. */
function fieldUsesIn(workspace: Workspace, file: string, name: string): FieldUse[] {
  return workspace.memo(`field uses ${file} ${name}`, () =>
    occurrences(workspace, file, name).flatMap((node) => {
      const owner = ownerOf(node);
      if (callNamedBy(node) || ancestor(node, IMPORTS)) return [];
      const isPattern = !owner && /_pattern$/.test(node.type);
      if (!owner && !isPattern) {
        if (!structEntry(node) && isLocal(workspace, { file, node })) return [];
        if (!isBare(node) && !writeAt({ file, node })) return [];
      }
      const site = { file, node: wholeUse(node), guessed: false };
      return [{ site, write: writeAt(site), isOwn: !isPattern && (!owner || isSelf(owner)) }];
    }),
  );
}

function findField(workspace: Workspace, origin: Site, name: string): Pick<Variable, "reads" | "writes"> {
  const type = ancestor(origin.node, CLASSES);
  const typeName =
    (type && field(type, "name", "type")?.text) ??
    (/\.(cc|cpp|cxx)$/.test(origin.file) ? typeOfMethodAround(origin.node) : undefined) ??
    "";
  const declaration = occurrences(workspace, origin.file, name).find(
    (node) => writeAt({ ...origin, node })?.declares && !isLocal(workspace, { ...origin, node }),
  );
  // Parsing is the cost, and an unrelated file matters only where the name is a member, a key or in a pattern.
  const word = name.replace(/\W/g, "\\$&");
  const asMember = new RegExp(
    `(\\.|->|::)\\s*${word}\\b(?!\\()${/\.(java|cs|py)$/.test(origin.file) ? "" : `|[{,]\\s*${word}\\s*[,}:=]`}`,
  );
  const folder = path.dirname(origin.file);
  const found: Pick<Variable, "reads" | "writes"> = { reads: [], writes: [] };
  for (const file of filesThatSee(workspace, origin.file, name, declaration)) {
    const text = workspace.text(file) ?? "";
    const isRelated =
      file === origin.file ||
      (file.endsWith(".go") && /^[a-z]/.test(name)) ||
      (typeName !== "" && text.includes(typeName));
    const isNear = isRelated || (path.dirname(file) === folder && !/\.(py|[cm]?[jt]sx?)$/.test(file));
    if (!isNear && !workspace.memo(`member ${file} ${asMember.source}`, () => asMember.test(text))) continue;
    for (const { site, write, isOwn } of fieldUsesIn(workspace, file, name)) {
      if (isOwn && !isNear) continue;
      if (write) found.writes.push(isRelated ? write : { ...write, guessed: true });
      else found.reads.push(isRelated ? site : { ...site, guessed: true });
    }
  }
  return found;
}

/**
 * A field is matched by name. A use through another object, in a file that does not name the type, is a guess.
 * Finding the uses parses other files, so it waits until they are asked for.
 */
export function fieldNamed(workspace: Workspace, origin: Site, name: string): Variable {
  let uses: Pick<Variable, "reads" | "writes"> | undefined;
  return {
    name,
    kind: "field",
    get reads() {
      return (uses ??= findField(workspace, origin, name)).reads;
    },
    get writes() {
      return (uses ??= findField(workspace, origin, name)).writes;
    },
  };
}

/** A variable's writes in the file where it was looked up. For a field, this parses no other file. */
export function writesInFile(workspace: Workspace, variable: Variable, file: string): Write[] {
  return variable.kind === "field"
    ? fieldUsesIn(workspace, file, variable.name).flatMap(({ write }) => write ?? [])
    : variable.writes.filter((write) => write.file === file);
}
