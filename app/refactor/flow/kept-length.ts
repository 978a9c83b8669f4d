// An id that nobody works out again can depend on the algorithm only by its length, and a patch can keep that.
import { callOf, contains, keyOf, type Site, unitOf, words } from "../syntax/nodes";
import { literalText } from "../syntax/roles";
import type { Flow } from "./flow";
import { hasFreshInput } from "./fresh";
import type { Trace } from "./trace";
import { WORDS } from "./vocabulary";

const MAY_LIMIT_LENGTH = /^(stored|returned|response|request|unknown|output)$/;

/** Calls that give a whole digest as hex text. */
function givesHex({ node }: Flow): boolean {
  const { name = "", path = "", args = [] } = callOf(node) ?? {};
  const first = literalText(args[0]);
  if (name === "hexdigest") return args.length === 0;
  if (name === "digest") return args.length === 1 && first === "hex";
  if (path === "fmt.Sprintf") return args.length === 2 && /^%[xX]$/.test(first ?? "");
  return (
    args.length === 1 &&
    /^(hex\.EncodeToString|Convert\.ToHexString(Lower)?|DigestUtils\.(md5(DigestAs)?|sha1)Hex)$/.test(path)
  );
}

/** Go's `hasher.Sum(prefix)` gives more than the digest, and a slice may give less. */
function isBareDigest(flow: Flow): boolean {
  const { node, slots, truncated, isByte } = flow;
  const isJoined = flow.joinedAt !== undefined && !(givesHex(flow) && flow.joinedAt === keyOf(flow));
  const isResized = /^(?!md5|sha1)\w+\.Sum\((?!nil\))/.test(node.text) || /(?<!\[:)\]$/.test(node.text);
  return slots.length === 0 && !truncated && !isJoined && !isByte && !isResized && callOf(node)?.name !== "append";
}

/** The call, in the hashing function itself, where the digest first becomes hex text. */
function hexTextOf({ reached }: Trace): Site | undefined {
  const flows = [...reached.values()];
  const position = flows.findIndex(givesHex);
  const [start, hex] = [flows[0], flows[position]];
  const isAtHome = ({ file, node }: Flow): boolean => file === start?.file && contains(unitOf(start.node), node);
  const isPlain = flows.slice(0, position + 1).every((flow) => isAtHome(flow) && isBareDigest(flow));
  return hex && isPlain && /\.(py|[cm]?[jt]sx?|go|java|cs)$/.test(hex.file) ? hex : undefined;
}

/** Where the patch cuts an id to its old length, if that goes anywhere that a longer one may not fit. */
export function placeToCut(trace: Trace): Site | undefined {
  const ends = trace.ends.filter(({ flow }) => !trace.isTest(flow.file));
  const input = words(trace.inputs.map(({ node }) => node.text).join(" "));
  if (WORDS.secret.test(input) || WORDS.password.test(input) || ends.some(({ flow }) => flow.isCut)) return undefined;
  return ends.some(({ kind }) => MAY_LIMIT_LENGTH.test(kind)) && hasFreshInput(trace) ? hexTextOf(trace) : undefined;
}
