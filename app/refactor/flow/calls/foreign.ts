// What can be said of a call whose code was not found.
import { importsOf } from "~/refactor/editing/imports";
import { field, words } from "~/refactor/syntax/nodes";
import { literalText } from "~/refactor/syntax/roles";
import { accessByName, fileAccess, keyAccess } from "../access";
import { useAsKey } from "../collections";
import { classSite, holderAt } from "../members";
import { isKeyValueServer } from "../storage";
import { useAsFileName } from "../text";
import { quoted, CODE_NOT_FOUND } from "../ends";
import { withLabel } from "../flow";
import { typeOf } from "../types";
import * as known from "../vocabulary";
import type { Passing } from "./rule";

export function leaveSight({ trace, flow, call, index, label }: Passing): void {
  const callee = words(call.path);
  const name =
    label ??
    flow.slots.findLast((slot) => slot.startsWith("."))?.slice(1) ??
    (index > 0 ? literalText(call.args[index - 1]) : undefined) ??
    "";
  const isSetter = /^(set|with)_?(content_?)?(md5|sha1)/i.test(call.name);
  // A generated setter of the folder's own class names a field, and no other party.
  const type =
    isSetter && call.receiver ? typeOf(trace.workspace, { file: flow.file, node: call.receiver }) : undefined;
  const sign = type && classSite(trace.workspace, flow.file, type) ? ({ weakSign: "variable name" } as const) : {};
  if (isSetter || (known.WEAK_HASH_NAME.test(name) && !name.includes(" ")))
    trace.end(flow, "labelled", `travels under the name ${quoted(isSetter ? call.name : name)}`, {
      ...sign,
      how: "field name",
      name: isSetter ? call.name : name,
    });
  const named = withLabel(flow, `${call.path} ${name}`);
  if (known.WORDS.keyMaterial.test(callee) && !flow.isPath)
    return trace.end(named, "key", `is used by ${quoted(call.path)} as key material`, { how: "call", name: call.path });
  if (
    flow.isPath &&
    flow.slots.length === 0 &&
    !(keyAccess(call.name) && !flow.settled && !/^(save|load)$/i.test(call.name))
  ) {
    const access = accessByName(call);
    if (flow.settled || (access !== "handed" && !known.WORDS.database.test(callee)))
      return useAsFileName(trace, named, access);
  }
  // `cache_get(key)` and `getCached(key)`, from a library.
  const cacheAccess =
    index === 0 && known.WORDS.cache.test(words(call.name)) && words(call.name).split(" ").map(keyAccess).find(Boolean);
  if (cacheAccess && flow.slots.length === 0)
    return trace.end(named, "cache", `is a key of the cache behind ${quoted(call.path)}`, {
      access: cacheAccess,
      meeting: "cache functions",
    });
  if (flow.slots.join() === ".key" && known.WORDS.cache.test(words(call.name)))
    return trace.end(named, "cache", `is a key of the cache behind ${quoted(call.path)}`, {
      access: words(call.name).split(" ").map(keyAccess).find(Boolean) ?? "both",
    });
  const runsCommand =
    /process|shell|spawn|^(os|cp)\./i.test(call.path) ||
    (call.path === "exec" && Boolean(trace.workspace.text(flow.file)?.includes("child_process")));
  const isStored =
    (known.STORES.test(call.name) && !runsCommand) ||
    fileAccess(call) ||
    (keyAccess(call.name) && (known.WORDS.database.test(callee) || isKeyValueServer(trace.workspace, flow.file, call)));
  if (isStored && !flow.settled) {
    const sql = /^\W*(select|insert|update|replace)\b/i.exec(call.args[0]?.text ?? "")?.[1];
    const isLookup = sql
      ? /select/i.test(sql)
      : /^(get|find|filter|where|query|exists|has)(?!_?or_?create)/i.test(call.name);
    return trace.end(named, "stored", `is ${isLookup ? "looked up" : "stored"} by ${quoted(call.path)}`, {
      how: "call",
      name: call.path,
      access: isLookup
        ? "read"
        : /^incr/i.test(call.name)
          ? "both"
          : keyAccess(call.name) === "none"
            ? "none"
            : "write",
    });
  }
  const table = call.receiver && { file: flow.file, node: call.receiver };
  const isLookUp = index === 0 && !flow.settled && /^(get|has|contains(_?key)?|tryGetValue)$/i.test(call.name);
  if (table && isLookUp && holderAt(trace.workspace, table)?.kind === "field")
    return useAsKey(trace, flow, table, "read");
  const isOwnImport = importsOf(trace.workspace, flow.file).some(
    ({ local, module }) => local === call.path && module.startsWith("."),
  );
  const why = isOwnImport ? "which cannot be followed" : CODE_NOT_FOUND;
  trace.end(named, "unknown", `is passed to ${quoted(call.path)}, ${why}`);
  // The result may carry it on, to a request that tells more.
  const isConstructor = /^[A-Z]/.test(call.name) || field(call.node, "constructor", "type");
  if (!flow.settled && (isConstructor || !call.receiver || flow.slots.length === 0))
    trace.move(flow, call.node, { slots: [], truncated: true, isCut: false, opaque: true });
}
