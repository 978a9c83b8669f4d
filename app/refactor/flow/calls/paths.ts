// Calls that build a path, or use one.
import { fileAccess } from "../access";
import { combine, SOCKET_NOTE, useAsFileName } from "../text";
import * as known from "../vocabulary";
import { type Rule, when } from "./rule";

export const namesSocket: Rule = ({ trace, flow, call }) =>
  when(
    flow.isPath && /^(bind|listen(Unix)?|connect|dial(Unix)?|createConnection|mkfifo|shm_open)$/i.test(call.name),
    () => trace.end({ ...flow, settled: undefined }, "unknown", SOCKET_NOTE),
  );

export const buildsPath: Rule = ({ trace, flow, call, others }) => {
  if (known.TEMP_MAKERS.test(call.name))
    return when(true, () => trace.end(flow, "temp", "is part of a temporary file's name", { access: "both" }));
  if (flow.slots.length > 0) return false;
  if (flow.isPath && known.PATH_NAMES.test(call.name))
    return when(true, () => trace.move(flow, call.node, { settled: undefined }));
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
