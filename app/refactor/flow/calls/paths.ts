// Calls that build a path, or use one.
import { field, words } from "~/refactor/syntax/nodes";
import { accessByName, fileAccess } from "../access";
import { combine, SOCKET_NOTE, takeFileName, useAsFileName } from "../text";
import * as known from "../vocabulary";
import { type Rule, when } from "./rule";

export const namesSocket: Rule = ({ trace, flow, call }) =>
  when(
    // JavaScript's `bind` only fixes a function's arguments.
    flow.isPath &&
      !(call.name === "bind" && /\.[cm]?[jt]sx?$/.test(flow.file)) &&
      /^(bind|listen(Unix)?|connect|dial(Unix)?|createConnection|mkfifo|shm_open)$/i.test(call.name),
    () => trace.end({ ...flow, settled: undefined }, "unknown", SOCKET_NOTE),
  );

/** `cacheDir.child(name)`, whichever library or class the folder is of. */
export const joinsToFolder: Rule = ({ trace, flow, call }) => {
  const { receiver, name, node, args } = call;
  const isChild = args.length === 1 && flow.slots.length === 0 && /^(get_?)?(file|child(_?file)?)$/i.test(name);
  if (!receiver || !isChild || !/\b(dir|directory|folder) ?$/.test(words(receiver.text))) return false;
  combine(trace, flow, node, [receiver], true);
  return true;
};

/** A library's call on a temporary or cache folder, or with one just before the value, makes or opens a file there. */
export const namesFileInFolder: Rule = ({ trace, flow, call, index, label }) => {
  const folder = index === 0 ? call.receiver : call.args[index - 1];
  const name = words(folder?.text.slice(-100) ?? "");
  const isScratch = /\b(te?mp|temporary|cache) ?(dir|directory|folder)( path)? ?$/.test(name);
  if (
    !folder ||
    !isScratch ||
    label ||
    flow.settled ||
    flow.slots.length > 0 ||
    !/file|path|dir|folder|glob/i.test(call.name)
  )
    return false;
  const joined = trace.capture(() => combine(trace, flow, call.node, [folder], true));
  return when(joined?.settled, () => {
    useAsFileName(trace, joined ?? flow, fileAccess(call) ?? accessByName(call));
    trace.resume(joined ?? flow);
  });
};

export const buildsPath: Rule = ({ trace, flow, call, others }) => {
  if (known.TEMP_MAKERS.test(call.name))
    return when(true, () => trace.end(flow, "temp", "is part of a temporary file's name", { access: "both" }));
  if (flow.slots.length > 0) return false;
  // `xdg.CacheFile(name)` gives the name's path in the folder that it is called after.
  const callee = known.FOLDER_PATHS.test(call.name) && field(call.node, "function", "name");
  if (callee && call.args.length === 1) return when(true, () => combine(trace, flow, call.node, [callee], true));
  if (flow.isPath && known.PATH_NAMES.test(call.name)) return when(true, () => takeFileName(trace, flow, call));
  if (flow.isPath && known.PATH_PARENTS.test(call.name)) return when(true, () => trace.move(flow, call.node));
  const isTextJoin = /^(strings?|String|Promise|["'`].*)\./.test(call.path);
  return when(known.PATH_BUILDERS.test(call.path) && !isTextJoin, () =>
    combine(
      trace,
      flow,
      call.node,
      [...(call.receiver && !/^(os\.)?(file)?paths?$/i.test(call.receiver.text) ? [call.receiver] : []), ...others],
      true,
    ),
  );
};

export const namesFile: Rule = ({ trace, flow, call, index }) => {
  const access = fileAccess(call);
  const isMethodOfPath =
    /^(write|read)_(text|bytes)$/.test(call.name) ||
    ((access === "none" || known.FOLDER_MAKERS.test(call.name)) &&
      call.receiver &&
      !/^(os|fs\w*|shutil|Files?|Directory)\b/.test(call.path));
  const isContent =
    access === "write" &&
    (isMethodOfPath || (index > 0 && index === call.args.length - 1)) &&
    !known.FOLDER_MAKERS.test(call.name);
  const isName = flow.slots.length === 0 && !isContent && (flow.isPath || (index === 0 && !isMethodOfPath));
  return when(access && isName, () => useAsFileName(trace, flow, access ?? "none"));
};
