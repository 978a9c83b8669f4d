// Calls that show a value, draw with it, or name something in a page or a process.
import { literalText, roleOf } from "~/refactor/syntax/roles";
import { endsAsColour } from "../colours";
import { quoted } from "../ends";
import * as known from "../vocabulary";
import { type Rule, when } from "./rule";

export const isOnlyShown: Rule = ({ trace, flow, call }) => {
  const isPrinted = known.PRINTERS.test(call.path) || /^(os\.)?std(out|err)$/i.test(call.args[0]?.text ?? "");
  const isMessage =
    flow.isMessage ||
    call.args.some((node) => known.SENTENCE.test(literalText(node) ?? "") || /stderr/i.test(node.text));
  const isNamed = call.args.some((node) =>
    known.WEAK_HASH_NAME.test(node.text.replace(/\{[^}]*\}/g, "").match(/(["'`]).*\1/)?.[0] ?? ""),
  );
  const isToFile = call.args.some(({ text }) => /^file=(?!sys\.std)/.test(text));
  if (isPrinted && (!isMessage || isNamed || isToFile))
    return when(true, () => trace.end(flow, "output", "is printed, and whatever reads that output may rely on it"));
  const isDebugging = /^debug(_?(log|print)\w*)?$/i.test(call.name);
  const isThrown = /^[A-Z]/.test(call.name) && flow.isMessage && roleOf(call.node).kind === "thrown";
  return when(
    isPrinted || isDebugging || isThrown || known.LOGGERS.test(call.path) || known.ERRORS.test(call.path),
    () => trace.end(flow, "log", "is shown in a message"),
  );
};

const WIDGETS = /^((download_)?button|checkbox|toggle|radio|selectbox|multiselect|slider|(text|number)_(input|area))$/;

export const namesInProcess: Rule = ({ trace, flow, call, index, label }) => {
  const isFlight = /^Do(Chan)?$/.test(call.name) && trace.workspace.text(flow.file)?.includes('/singleflight"');
  const isWidgetKey =
    label === "key" &&
    (/^(st|streamlit)\./.test(call.path) ||
      (WIDGETS.test(call.name) && trace.workspace.text(flow.file)?.includes("import streamlit")));
  const isImageKey =
    /^(ObjectKey|StringSignature)$/.test(call.name) && trace.workspace.text(flow.file)?.includes("bumptech.glide");
  if (isImageKey)
    return when(true, () => trace.end(flow, "cache", "is the cache key that a framework asks for", { access: "both" }));
  const isName = isWidgetKey || (index === 0 && (isFlight || known.PROCESS_NAMES.test(call.name)));
  return when(isName && flow.slots.length === 0, () =>
    trace.end(flow, "memory", `is a name that ${quoted(call.name)} keeps in memory`, { access: "both" }),
  );
};

/** Bundlers write `app.[hash].js` for a name that changes with the content. */
export const fillsAssetName: Rule = ({ trace, flow, call, index }) =>
  when(
    flow.isCut &&
      index === 1 &&
      /^replace(All)?$/.test(call.name) &&
      /^\[(content|chunk)?hash\]$/.test(literalText(call.args[0]) ?? ""),
    () => trace.end(flow, "version", "is part of an asset's name, to refresh browsers' caches"),
  );

export const picksColour: Rule = ({ trace, flow, call, label }) =>
  endsAsColour(trace, flow, `${call.path} ${label ?? ""}`);

export const shapesPicture: Rule = ({ trace, flow, call }) =>
  when(flow.isByte && flow.slots.length === 0 && known.SHAPE_PAINTERS.test(call.name), () =>
    trace.end(flow, "colour", "sizes a shape in a generated picture"),
  );

/** People may check a digest that they are shown, but not the name of a temporary file. */
export const showsFileName: Rule = ({ trace, flow, call }) =>
  when(flow.isPath && flow.trail.some(({ kind }) => kind === "placed") && known.DISPLAYS.test(call.path), () =>
    trace.end(flow, "log", "is shown in a message"),
  );
