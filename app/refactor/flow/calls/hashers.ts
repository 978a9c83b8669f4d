// Calls that feed a hasher, or that write their result through an argument.
import { categoryOf } from "~/catalog/algorithms";
import { literalText } from "~/refactor/syntax/roles";
import { fill } from "../holders";
import { baseOf, storageOf } from "../storage";
import { combine } from "../text";
import * as known from "../vocabulary";
import { type Rule, when } from "./rule";

export const feedsHasher: Rule = ({ trace, flow, call, index, others }) => {
  const feeds = known.FEEDING_FUNCTIONS.some(
    ([pattern, position]) => pattern.test(call.path) && (position === "any" || position === index),
  );
  return when(feeds && flow.slots.length === 0 && !flow.isPath && !flow.isDigest, () => {
    trace.inputs.push(...others.map((node) => ({ file: flow.file, node })));
  });
};

/** OpenSSL takes the algorithm as an argument, and keeps it in the context. */
export const startsContext: Rule = ({ trace, flow, call }) => {
  const [context] = call.args;
  // Guava's `source.hash(function)`.
  if (call.name === "hash" && /^Hashing\.\w+\(\)$/.test(flow.node.text))
    return when(true, () => trace.move(flow, call.node));
  return when(
    /^EVP_DigestInit/.test(call.name) && context,
    () => context && fill(trace, flow, { ...flow, node: context }, []),
  );
};

export const writesThroughArgument: Rule = ({ trace, flow, call, index, others }) => {
  const position = known.OUTPUT_ARGUMENTS.find(([pattern]) => pattern.test(call.path))?.[1];
  const target = position === undefined ? undefined : call.args[position];
  if (/(?<!Operations)\.(Try)?HashData$/.test(call.path) && index === 1) return true;
  if (!target || (call.path === "write" && !flow.file.endsWith(".rs"))) return false;
  if (position === index) return true;
  const site = { file: flow.file, node: target };
  if (/^(fmt\.F|io\.|write)/.test(call.path) && !storageOf(trace.workspace, site)) return false;
  if (/^(NULL|nullptr|0)$/.test(target.text)) return when(true, () => trace.move(flow, call.node, { isDigest: true }));
  const isFormatted = /printf$/.test(call.name) && others.some((node) => /[/\\]/.test(literalText(node) ?? ""));
  const joined = isFormatted
    ? trace.capture(() =>
        combine(
          trace,
          flow,
          baseOf(target),
          others.filter(({ id }) => id !== target.id),
        ),
      )
    : { ...flow, isDigest: true };
  if (joined) fill(trace, { ...joined, node: flow.node }, site, flow.slots);
  return true;
};

/** One digest may be the input of another, whose length is its own. */
export const isHashedAgain: Rule = ({ trace, flow, call }) => {
  const isHash = trace.workspace
    .findingsIn(flow.file)
    .some(
      ({ algorithm, range }) =>
        categoryOf(algorithm) === "hash" && range?.start === call.node.startIndex && range.end === call.node.endIndex,
    );
  return when(isHash && flow.isDigest && !/^(MD5|SHA\d+|EVP_\w+)$/.test(call.path), () =>
    trace.move(flow, call.node, {
      truncated: true,
      isRehashed: true,
      isCut: false,
      isDigest: false,
      isPath: false,
      slots: [],
    }),
  );
};
