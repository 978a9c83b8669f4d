// Calls that compare a value, or give it back in another form.
import { words } from "~/refactor/syntax/nodes";
import { literalText, roleOf } from "~/refactor/syntax/roles";
import { cutBy, passCollection } from "../methods";
import { combine } from "../text";
import { quoted } from "../ends";
import { withLabel } from "../flow";
import * as known from "../vocabulary";
import { type Rule, when } from "./rule";

export const isCompared: Rule = ({ trace, flow, call, others }) =>
  when(known.COMPARISONS.test(call.name) || call.path === "Object.is", () => {
    const operands =
      call.receiver && (call.args.length === 1 || /^StringComparison/.test(others[0]?.text ?? ""))
        ? [call.receiver]
        : others.slice(0, 1);
    trace.compare(flow, call.node, operands);
  });

export const isConverted: Rule = ({ trace, flow, call, others }) => {
  const { name, node } = call;
  // `store.copy(value)` and `encoder.Encode(value)` only look like conversions.
  const owner = call.receiver?.text.slice(0, 80);
  const isPure =
    owner === undefined || known.NAMESPACES.test(owner) || /^(format|concat|join|replace|arg)$/i.test(name);
  const isPlatform = known.PURE_FUNCTIONS.test(call.path);
  if (
    !(isPure || isPlatform) ||
    (roleOf(node).kind === "unused" && !known.MEASURES.test(name) && !/^(delete|sort)$/.test(name))
  )
    return false;
  // Fixed text that is sought in a longer key is of what the digest was joined with.
  const seeksAffix = flow.isPath || (flow.joinedAt && others.every((other) => literalText(other) !== undefined));
  if (known.SEARCHES.test(words(name)) && !seeksAffix)
    return when(true, () => trace.end(flow, "unknown", `is searched for or matched by ${quoted(call.path)}`));
  if (known.MEASURES.test(name) || (flow.slots.length > 0 && call.path === "delete")) return true;
  if (flow.slots.length > 0 && passCollection(trace, flow, name, node)) return true;
  if (
    /^(s?printf?|appendf|format|concat|join|replace|arg|g_str(concat|join|dup_printf))$/i.test(name) &&
    flow.slots.length === 0
  ) {
    return when(true, () => combine(trace, flow, node, [...(call.receiver ? [call.receiver] : []), ...others]));
  }
  if (known.SERIALISERS.test(name))
    return when(true, () => trace.move(withLabel(flow, flow.slots.join(" ")), node, { slots: [] }));
  if (known.TRUNCATIONS.test(name)) return when(true, () => trace.move(flow, node, cutBy(call)));
  return when(
    isPlatform || known.CONVERSIONS.test(name) || known.COPIES.test(name) || call.path === "Promise.resolve",
    () => trace.move(flow, node, { isDigest: true }),
  );
};
