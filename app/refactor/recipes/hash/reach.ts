import type { Node } from "web-tree-sitter";
import type { Flow } from "~/refactor/flow/flow";
import { FUNCTIONS } from "~/refactor/syntax/node-types";
import { contains, field, keyOf, type Site, unitOf } from "~/refactor/syntax/nodes";
import { fieldNamed } from "~/refactor/syntax/fields";
import type { Variable } from "~/refactor/syntax/variables";
import type { Write } from "~/refactor/syntax/writes";
import type { Draft } from "./draft";

/** The code that handles the digest at its full length. */
export interface Reach {
  flows: Flow[];
  variables: Variable[];
  /** Types, declarators and allocations that say how long those variables and results are. */
  declarations: Site[];
  /** The functions that all this is in, and the declarations outside them. */
  units: Site[];
  holds(site: Site): boolean;
}

const isWhole = (flow: Flow): boolean => !flow.truncated && !flow.guessed && !flow.opaque;
/** An expression that only sets aside room for bytes or characters. */
const ALLOCATION =
  /^(\([\w *]+\) *)?((new|stackalloc) (unsigned )?(byte|char)\[[^\]]*\]|new StringBuilder\(\w+\)|make\((\[\]byte|map\[(\w+\])?\[)[^()]*\)|\w*alloc(ate)?\(.*\)|(bytearray|(Byte)?Buffer\.alloc\w*|String::with_capacity)\(\w+\)|\[[\w.]+\]byte\{\}|map\[(\w+\])?\[.*\{\}|(vec!)?\[0\w*; *\w+\]|\w+::<.*>::new\(\)|\([\w *+]+, *[\w'\\]+\))$/;
const BYTES = /byte|char|u8|int8/i;

function declarationsOf({ file, holder, value, declares }: Write): Site[] {
  const declaration = /declarator$/.test(holder.type) ? (holder.parent ?? holder) : holder;
  const parts: (Node | undefined)[] = declares
    ? [field(declaration, "type"), holder.type === "declaration" ? undefined : field(holder, "declarator")]
    : [];
  // `[32]string` is a number of digests, and no digest's length.
  if (/\b\d+\b/.test(parts[0]?.text ?? "") && !BYTES.test(parts[0]?.text ?? "")) return [];
  if (value && ALLOCATION.test(value.text)) parts.push(value);
  return parts.flatMap((node) => (node ? [{ file, node }] : []));
}

/** In `char a[16], b[33];` each name has its own declarator. */
function ownDeclarator({ file, node }: Write): Site[] {
  return node.parent?.type === "array_declarator" ? [{ file, node: node.parent }] : [];
}

export function reachOf({ traces, workspace }: Draft): Reach {
  const flows = traces.flatMap(({ reached }) => [...reached.values()]).filter(isWhole);
  const held = traces.flatMap(({ variables }) =>
    [...variables].filter(([, flow]) => isWhole(flow)).map(([variable]) => variable),
  );
  const slotted = flows.filter(({ slots, file }) => slots[0]?.startsWith(".") && /\.(go|rs|c|cc|cpp|h)$/.test(file));
  const variables = [
    ...new Set([...held, ...slotted.map((flow) => fieldNamed(workspace, flow, flow.slots[0]?.slice(1) ?? ""))]),
  ];
  const results = traces.flatMap(({ functions }) => [...functions.values()]).filter(({ flow }) => isWhole(flow));
  const declarations = [
    ...variables.flatMap(({ writes }) =>
      writes.flatMap((write) => [...declarationsOf(write), ...ownDeclarator(write)]),
    ),
    ...results.flatMap(({ file, node }) => {
      const type = field(node, "result", "return_type", "returns", "type");
      return type ? [{ file, node: type }] : [];
    }),
  ];
  const units = [...flows, ...declarations].map(({ file, node }) => {
    const unit = unitOf(node);
    return {
      file,
      node: FUNCTIONS.has(unit.type) || !declarations.some((other) => other.node.id === node.id) ? unit : node,
    };
  });
  // The size of a collection of digests is no digest's length.
  const bare = traces.flatMap((trace) =>
    [...trace.variables].filter(([, flow]) => isWhole(flow) && flow.slots.length === 0).map(([variable]) => variable),
  );
  const mentions: Site[] = [
    ...flows.filter(({ slots }) => slots.length === 0),
    ...bare.flatMap(({ reads, writes }) => [...reads.filter(({ guessed }) => !guessed), ...writes]),
  ];
  return {
    flows,
    variables,
    declarations,
    units: [...new Map(units.map((unit) => [keyOf(unit), unit])).values()],
    holds: ({ file, node }) => mentions.some((mention) => mention.file === file && contains(node, mention.node)),
  };
}
