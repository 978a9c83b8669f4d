// A rule cannot tell an option that is set to a run-time value from one that may lie in a spread. This marks the first.
import { constant, list } from "../engine/facts/expressions";
import type { Argument, Expression } from "../engine/facts/model";

type Kind = [word: string, option: RegExp];

/** The first that fits an option's name says what it is. */
const KINDS: Kind[] = [
  ["tls", /^(use_?|start_?|require_?|enable_(start)?|mysql_attr_)?(ssl|tls)/i],
  ["tls", /^(rejectUnauthorized|secureProtocol|ecdhCurve|ciphers|ca_?certs|verify_certs|verify_peer)$/],
  ["version", /^m(in|ax)_?[vV]ersion$/],
  ["secure", /^(secure|encryption)$/],
  ["certificate", /^(cert|client_cert|local_cert|ca_?file|capath|ca|pfx|CURLOPT_(SSLCERT|CAINFO|CAPATH))$/],
  ["secret", /^secrets?$/],
  ["dkim", /^dkim$/],
];
const HINT = /ssl|tls|^(cur|sec|rej|enc|ca|ce|cl|lo|pf|ve|dk|ec|ci|m(in|ax)_?v)/i;
const SWITCH = /^(use_?|start_?|require_?|enable_start)?(ssl|tls|ssl_?mode)(_auto)?$/i;
const OFF = new Set<unknown>([false, null, 0, "", "disable", "disabled", "DISABLED"]);
/** TLS is in use whether these are on or off. */
const CHECKS = /^(rejectUnauthorized|verify_peer)$/;
const CONTEXT = /context|ctx/i;
const BUNDLE = /^(?!.*(verif|valid|check|ignore|skip|error)).*(cert|bundle|pem|where|(\b|_)ca(\b|_)|cafile)/i;

const isOff = (value: Expression): boolean => value.kind === "constant" && OFF.has(value.value);
const nameOf = (value: Expression): string =>
  value.kind === "constant" ? String(value.value) : "name" in value ? value.name : "";

function kindOf({ name = "", value }: Argument): string | undefined {
  if (!HINT.test(name) || (isOff(value) && !CHECKS.test(name))) return undefined;
  // HTTP clients take either a switch or the path of a trust store here.
  if (name === "verify") return BUNDLE.test(nameOf(value)) ? "certificate" : undefined;
  const kind = KINDS.find(([, option]) => option.test(name))?.[0];
  return kind === "tls" && CONTEXT.test(nameOf(value)) ? "context" : kind;
}

/**
 * The options, with a further one that rules read as `$written`. It lists the kinds of option that are written here,
 * then the values of those for TLS, since a context among them is a finding of its own.
 */
export function withWritten(options: Argument[]): Argument[] {
  const written = options.filter(kindOf);
  if (written.length === 0) return options;
  const switches = options.filter(({ name = "" }) => SWITCH.test(name));
  if (switches.length > 0 && switches.every(({ value }) => isOff(value))) return options;
  const kinds = written.map((option) => constant(kindOf(option) ?? ""));
  const objects = written.filter((option) => kindOf(option) === "tls" && option.value.kind !== "constant");
  const marker = { name: "$written", value: list([...kinds, ...objects.map(({ value }) => value)]) };
  // A spread stays last, and positions stay as they are.
  return options.toSpliced(options.findLastIndex(kindOf) + 1, 0, marker);
}
