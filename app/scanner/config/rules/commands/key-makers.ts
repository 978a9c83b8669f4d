// Programs beyond the three key tools that make keys. A default is given only where it is the same in every release
// that is still in use.
import { decodeDnssec } from "~/catalog/decoders/dnssec";
import { DECODERS } from "~/catalog/decoders/index";
import { type KeyDefaults, withCurve, withDefaults, withSize } from "../key-parameters";
import { decodeName } from "../lists";
import type { Reading } from "../use";
import { Arguments, type CommandRule, fixed, UNSETTLED_KEY } from "./arguments";

interface KeyMaker extends KeyDefaults {
  /** The subcommand or flag with which it makes a key. */
  when?: RegExp;
  /** The flags that give the type, the size and the curve, apart by spaces. */
  flags: [type: string, size: string, curve?: string];
  algorithm?: string;
}

function makesKey({ when, flags, algorithm, ...defaults }: KeyMaker): CommandRule {
  return (args) => {
    if (when && !args.words.some((word) => when.test(word))) return [];
    const [type, size, curve] = flags.map((names = "") => args.value(...names.split(" ")));
    const [named] = DECODERS["kms-key-spec"]((type === "OKP" ? curve : type) ?? algorithm ?? "");
    if (!named) return [UNSETTLED_KEY];
    const key = withSize(withCurve<Reading>({ ...named, operation: "keygen" }, curve), size);
    const described = { ...key, ...(type === undefined && { defaulted: ["algorithm"] }) };
    return [(size ?? curve) ? described : withDefaults(described, defaults)];
  };
}

const X25519_KEY: Reading = { algorithm: "x25519", operation: "keygen" };

/** Certbot's default became ECDSA in version 2, and a size for RSA does not change that. */
const certbot = makesKey({
  when: /^(certonly|run|--(nginx|apache|standalone|webroot))$/,
  flags: ["-key-type", "-rsa-key-size", "-elliptic-curve"],
  bits: 2048,
  curve: "P-256",
});

/** `--keylength 4096` or `--keylength ec-256`. */
const acmeSh: CommandRule = (args) => {
  if (!args.has("-issue")) return [];
  const length = args.value("-keylength", "-k") ?? "";
  const [key] = DECODERS.algorithm(/^\d+$/.test(length) ? `rsa-${length}` : length);
  return [key ? { ...key, operation: "keygen" } : UNSETTLED_KEY];
};

const step: CommandRule = (args, files) => {
  const makes = /^(certificate create|ca certificate|crypto keypair)\b/.test(args.words.join(" ")) && !args.has("-key");
  if (!makes && !args.has("-kty")) return [];
  return makesKey({ flags: ["-kty", "-size", "-curve -crv"], algorithm: "ec", curve: "P-256" })(args, files);
};

/** PowerShell's parameters ignore case, and `@name` passes a table of them. */
const selfSigned: CommandRule = ({ words }, files) => {
  if (words.some((word) => word.startsWith("@"))) return [UNSETTLED_KEY];
  const args = new Arguments(words.map((word) => word.toLowerCase()));
  const components = DECODERS.hash(args.value("-hashalgorithm") ?? "").flatMap(({ algorithm }) => algorithm ?? []);
  return makesKey({ flags: ["-keyalgorithm", "-keylength"], algorithm: "rsa" })(args, files).map((key) => ({
    ...key,
    ...(components.length > 0 && { components }),
  }));
};

const mkcert: CommandRule = (args) => {
  if (args.has("-csr") || args.words.every((word) => word.startsWith("-"))) return [];
  return [
    {
      ...(args.has("-ecdsa") ? { algorithm: "ecdsa", curve: "P-256" } : { algorithm: "rsa", keySize: 2048 }),
      operation: "keygen",
    },
  ];
};

const certtool: CommandRule = (args, files) => {
  if (args.has("-generate-dh-params")) return [withSize({ algorithm: "dh", operation: "keygen" }, args.value("-bits"))];
  const words = args.words.map((word) => word.replace(/^--(?=(rsa|dsa|ecc|ecdsa)$)/, "--key-type="));
  const flags: KeyMaker["flags"] = ["-key-type", "-bits", "-curve"];
  return makesKey({ when: /^(--generate-privkey|-p)$/, flags })(new Arguments(words), files);
};

/** Its `vars` file can change every default. */
const easyrsa: CommandRule = (args, files) => {
  if (args.words.includes("gen-dh"))
    return [withSize({ algorithm: "dh", operation: "keygen" }, args.value("-keysize"))];
  const type = args.value("-use-algo") === "ed" ? "-curve" : "-use-algo";
  return makesKey({ when: /^(build-(ca|\w+-full)|gen-req)$/, flags: [type, "-keysize", "-curve"] })(args, files);
};

const puttygen: CommandRule = (args, files) =>
  args.value("-t") === "eddsa" && args.value("-b") === "448"
    ? [{ algorithm: "ed448", operation: "keygen" }]
    : makesKey({ when: /^-t$/, flags: ["-t", "-b"] })(args, files);

const dnssecKeygen: CommandRule = (args) => {
  const [key] = decodeDnssec(args.value("-a") ?? "");
  return [key ? withSize({ ...key, operation: "keygen" }, args.value("-b")) : UNSETTLED_KEY];
};

export const KEY_MAKERS: Record<string, CommandRule> = {
  certbot,
  "acme.sh": acmeSh,
  "new-selfsignedcertificate": selfSigned,
  wg: fixed(/^genkey/, X25519_KEY),
  "age-keygen": fixed(/^(?!.*(^| )(-y|--?pq|--version)\b)/, X25519_KEY),
  rspamadm: makesKey({ when: /^dkim_keygen$/, flags: ["-t -type", "-b -bits"], algorithm: "rsa" }),
  "elasticsearch-certutil": makesKey({ when: /^(ca|cert|csr)$/, flags: ["", "-keysize"], algorithm: "rsa" }),
  mkcert,
  openvpn: fixed(/--genkey/, { algorithm: "csprng", operation: "generate" }),
  dropbearkey: makesKey({ when: /^-t$/, flags: ["-t", "-s"] }),
  puttygen,
  certutil: makesKey({ when: /^-[SRG]$/, flags: ["-k", "-g", "-q"], algorithm: "rsa", bits: 2048 }),
  certtool,
  pki: makesKey({
    when: /^(--gen|-g)$/,
    flags: ["-type -t", "-size -s"],
    algorithm: "rsa",
    bits: 2048,
    curve: "P-384",
  }),
  easyrsa,
  step,
  az: makesKey({ when: /^--kty/, flags: ["-kty", "-size", "-curve"] }),
  "dnssec-keygen": dnssecKeygen,
  "ldns-keygen": dnssecKeygen,
  "tsig-keygen": (args) => decodeName(args.value("-a") ?? ""),
  "opendkim-genkey": makesKey({ flags: ["-type", "-b -bits"], algorithm: "rsa" }),
};
