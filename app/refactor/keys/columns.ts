import type { Node } from "web-tree-sitter";
import type { Workspace } from "../workspace";
import { statementOf, Unsupported } from "./code-patch";
import type { Value } from "./flow/graph";
import type { Program } from "./flow/program";
import type { Holder } from "./flow/trace";
import type { Group } from "./group";
import { isTest } from "./limits";
import { stringOf } from "./shapes/shape";

/** A database column that a value is put in, going by the name of its field. */
export interface Column {
  name: string;
  width: number;
  /** Where the width is declared, as `file:line`. */
  place: string;
  /** Where the value gets that name. */
  node: Node;
  file: string;
}

const MAX_NAMES = 20;
/** What libraries for schemas give a string that states no width. */
const USUAL_WIDTH = 255;
/** A width among a field's own annotations, attributes, tags or arguments. */
const OWN_WIDTH =
  /(?:@Column\([^)]*\blength ?[=:] ?|\b(?:MaxLength|StringLength)\(|\bmax_length ?= ?|\b(?:String|(?:var|VAR)(?:char|CHAR))\(|gorm:"(?:[^"]*;)?size:)(\d+)/;
const IS_UNBOUNDED = /\b\w*(text|blob|bytea|clob|json)|\(max\)/i;
/** Declarations of the column NAME. The first group is its type, with its width if it has one. */
const DECLARATIONS: [files: RegExp, pattern: string][] = [
  [
    /\.sql$/,
    String.raw`\bNAME[\x60"\]]?[ \t]+(?:type )?((?:n?(?:var)?char2?|character varying|varbinary) ?\(\w+|\w*(?:text|blob)|bytea|clob|json)`,
  ],
  [/\.prisma$/, String.raw`\bNAME[ \t]+String\b.*@db\.(VarChar\(\d+|\w*Text)`],
  [/\.py$/, String.raw`\bNAME(?::[^=\n]+)? = [\w.]*(TextField|CharField\([^)]{0,200}?max_length=\d+)`],
  [/\.py$/, String.raw`\bNAME(?::[^=\n]+)? = [\w.]*column\(\s*[\w.]*?(Text|(?:String|VARCHAR)\(\d+)`],
  [/\.[cm]?[jt]s$/, String.raw`\bNAME: (?:\{\s*type: )?(?:DataTypes|Sequelize)\.(TEXT|BLOB|STRING(?:\(\d+)?)`],
  [/\.[cm]?[jt]s$/, String.raw`\b(?:t|table)\.(text\(["']NAME["']|string\(["']NAME["'](?:, \d+)?)`],
];

/** The field, keyword or setter that takes the value here. */
function nameAt({ value, path }: Holder): string | undefined {
  const { reference, feeds } = value;
  if (path.length > 0) return path.length === 1 && !reference && !value.declaration ? path[0] : undefined;
  if (reference?.isAssigned && reference.object) return reference.name;
  const argument = feeds?.args?.find((item) => item.value === value);
  if (feeds?.name === "setDataValue") return stringOf(feeds.args?.[0]?.value.node);
  return argument && (argument.name ?? /^set([A-Z]\w*)$/.exec(feeds?.name ?? "")?.[1]);
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

/** The widest declaration counts: a later migration may have widened it, and another table may share the name. */
function widestNamed(workspace: Workspace, name: string): Pick<Column, "width" | "place"> | undefined {
  const spelling = name.replace(/^_+/, "").replace(/(?<=[a-z\d])(?=[A-Z])|_/g, "_?");
  const found = DECLARATIONS.flatMap(([ending, pattern]) => {
    const declaration = new RegExp(pattern.replaceAll("NAME", spelling), "gi");
    const files = workspace.memo(`schemas ${ending.source}`, () =>
      workspace.paths.filter((file) => ending.test(file) && /\.(sql|prisma)$|model|schema|migrat|entit|db/i.test(file)),
    );
    return files.flatMap((file) => {
      const text = workspace.text(file) ?? "";
      return [...text.matchAll(declaration)].map(({ 1: type = "", index }) => {
        const written = /[(= ](\d+)$/.exec(type)?.[1];
        const width = written
          ? Number(written)
          : IS_UNBOUNDED.test(type.replace(/["'].*/, ""))
            ? Infinity
            : USUAL_WIDTH;
        return { width, place: `${file}:${lineAt(text, index)}` };
      });
    });
  });
  return found.sort((first, second) => second.width - first.width)[0];
}

const fieldTextOf = ({ declaration }: Value): string =>
  declaration?.reach === "member" && !declaration.callable ? statementOf(declaration.statement).text : "";

const columnAt = ({ declaration, file, node }: Value, width: number): Column => ({
  name: declaration?.name ?? "",
  width,
  place: `${file}:${node.startPosition.row + 1}`,
  file,
  node,
});

function ownColumn(value: Value): Column | undefined {
  const width = OWN_WIDTH.exec(fieldTextOf(value))?.[1];
  return width ? columnAt(value, Number(width)) : undefined;
}

/** JPA gives such a field the usual width. */
function isPlainEntityField({ workspace }: Program, value: Value): boolean {
  const text = value.file.endsWith(".java") ? fieldTextOf(value) : "";
  const isPlain =
    /\b(String|byte\[\]) /.test(text) &&
    !/@(Lob|Transient|Convert|\w*Type\w*)|columnDefinition|length|static/.test(text);
  return isPlain && /^@Entity\b/m.test(workspace.text(value.file) ?? "");
}

/** The columns of limited width among the places that a value goes to, the narrowest first. */
export function columnsOf(program: Program, holders: Holder[]): Column[] {
  const { workspace } = program;
  const kept = holders.filter(({ value }) => !isTest(program, value.file));
  const own = kept.flatMap(({ value, path }) => (path.length === 0 && ownColumn(value)) || []);
  const plain = (name: string): string => name.replaceAll("_", "").toLowerCase();
  const names = new Map<string, Value>();
  for (const holder of kept) {
    const name = nameAt(holder) ?? "";
    const isNew = /^[A-Za-z_]\w+$/.test(name) && !own.some((column) => plain(column.name) === plain(name));
    if (isNew && names.size < MAX_NAMES && !names.has(name)) names.set(name, holder.value);
  }
  const named = [...names].flatMap(([name, { file, node }]) => {
    const widest = workspace.memo(`column ${name}`, () => widestNamed(workspace, name));
    return widest && widest.width < Infinity ? { name, ...widest, file, node } : [];
  });
  const isUnstated = ({ value }: Holder): boolean =>
    !ownColumn(value) && isPlainEntityField(program, value) && !widestNamed(workspace, value.declaration?.name ?? "");
  const usual = kept.filter(isUnstated).map(({ value }) => columnAt(value, USUAL_WIDTH));
  return [...own, ...usual, ...named].sort((first, second) => first.width - second.width);
}

/** Refuses where a new signature, ciphertext or public key would not fit the column that the old one goes to. */
export function checkColumns(
  { program, holders }: Group<object, unknown>,
  bytes: { output: number; encoded: number },
): void {
  for (const role of ["output", "encoded"] as const) {
    const reached = holders.filter((holder) => holder.role.replace(/-text$/, "") === role);
    const needed = Math.ceil(bytes[role] / 3) * 4;
    const size = `takes about ${needed.toLocaleString("en-US")} characters in Base64`;
    // A private key may be no more than a seed.
    const column = columnsOf(program, reached).find(({ name }) => role === "output" || !/priv|secret|seed/i.test(name));
    const what = role === "output" ? "its output" : "its bytes";
    if (column && column.width < needed)
      throw new Unsupported(
        column.node,
        `has ${what} put in \`${column.name}\`, which ${column.place} declares ${column.width} wide, and the new form ${size}. Widen that column first`,
      );
  }
}
