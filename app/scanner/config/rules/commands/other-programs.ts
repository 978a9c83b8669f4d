// Programs beyond the three key tools that make keys or choose an algorithm. A default is given only where it is the
// same in every release that is still in use.
import { decodeDnssec } from "~/catalog/decoders/dnssec";
import { DECODERS } from "~/catalog/decoders/index";
import { type KeyDefaults, withCurve, withDefaults, withSize } from "../key-parameters";
import { decodeName, readSshList } from "../lists";
import { LOADED_KEY, type Reading } from "../use";
import { Arguments, type CommandRule, UNSETTLED_KEY } from "./arguments";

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

const fixed =
  (when: RegExp, reading: Reading): CommandRule =>
  ({ words }) =>
    when.test(words.join(" ")) ? [reading] : [];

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

const SIGNED: Reading = { algorithm: "unknown", purpose: "signature", operation: "sign" };
const VERIFIED: Reading = { ...SIGNED, operation: "verify" };
const WRAPPED: Reading = { algorithm: "unknown", purpose: "key-establishment" };

/** The key decides the algorithm. A command that names a cipher or a digest is read for those options. */
function gpgMessage(args: Arguments): Reading[] {
  if (args.flags.some((flag) => flag.endsWith("-algo"))) return [];
  if (args.has("-verify")) return [VERIFIED];
  if (args.has("-sign", "-detach-sign", "-detach-sig", "-clearsign", "-clear-sign")) return [SIGNED];
  return args.has("-encrypt", "-decrypt", "-symmetric") ? [{ algorithm: "unknown", purpose: "encryption" }] : [];
}

/** Every key of its own is ECDSA, but it also signs with imported keys and those of a KMS. */
const cosign: CommandRule = (args) => {
  const [action = ""] = args.words;
  if (/^(sign|attest)/.test(action)) return [SIGNED];
  if (action.startsWith("verify")) return [VERIFIED];
  const makesPair = action === "generate-key-pair" && !args.has("-kms");
  return makesPair ? [{ algorithm: "ecdsa", curve: "P-256", operation: "keygen" }] : [];
};

const step: CommandRule = (args, files) => {
  const makes = /^(certificate create|ca certificate|crypto keypair)\b/.test(args.words.join(" ")) && !args.has("-key");
  if (!makes && !args.has("-kty")) return [];
  return makesKey({ flags: ["-kty", "-size", "-curve -crv"], algorithm: "ec", curve: "P-256" })(args, files);
};

const gpg: CommandRule = (args) => {
  if (!args.flags.some((flag) => /^(quick-|full-)?gen(erate)?-key$|^quick-add-key$/.test(flag)))
    return gpgMessage(args);
  const name = args.words.find((word) => /^((rsa|dsa)\d*|(ed|cv)25519|nistp\d+)$/.test(word));
  const [key] = DECODERS.algorithm(name ?? "");
  return [key ? { ...key, operation: "keygen" } : UNSETTLED_KEY];
};

const HTPASSWD_SCHEMES: Record<string, Reading> = {
  B: { algorithm: "bcrypt" },
  s: { algorithm: "sha1" },
  d: { algorithm: "crypt", components: ["des"] },
  m: { algorithm: "crypt", components: ["md5"] },
  2: { algorithm: "crypt", components: ["sha256"] },
  5: { algorithm: "crypt", components: ["sha512"] },
};

const htpasswd: CommandRule = ({ words }) => {
  const letters = words.flatMap((word) => /^-(\w+?)(?:(?<=C)\d*)?$/.exec(word)?.[1]?.split("") ?? []);
  if (words.length === 0 || letters.some((letter) => "Dvp".includes(letter))) return [];
  const chosen = letters.map((letter) => HTPASSWD_SCHEMES[letter]).find(Boolean);
  return [chosen ?? { ...HTPASSWD_SCHEMES.m, defaulted: ["algorithm"] }];
};

const cryptsetup: CommandRule = (args) => {
  if (!args.words.includes("luksFormat")) return [];
  const [cipher = { algorithm: "unknown" }] = decodeName(args.value("-cipher", "-c") ?? "");
  const hashes = DECODERS.hash(args.value("-hash", "-h") ?? "");
  return [{ ...withSize(cipher, args.value("-key-size", "-s")), purpose: "encryption" }, ...hashes];
};

const shasum: CommandRule = (args) => {
  // With `-c`, the length of each sum decides.
  const isSha1 =
    (args.value("-a", "-algorithm") ?? "1") === "1" && !args.words.some((word) => /^-(\w*c|a\d|-check)/.test(word));
  return isSha1 ? [{ algorithm: "sha1", operation: "digest" }] : [];
};

const ssh: CommandRule = (args) => [
  ...["-c", "-m"].flatMap((flag) => readSshList(args.value(flag) ?? "").filter(({ choice }) => choice?.includes("-"))),
  // Later flags belong to the remote command.
  ...(/^(-\S+ (?:[^-\s]\S* )?){0,8}-i \S/.test(args.words.join(" ")) ? [LOADED_KEY] : []),
];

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

/** The certificate decides the scheme, and `/fd` its hash. */
const signtool: CommandRule = ({ words }) => {
  if (words[0]?.toLowerCase() !== "sign") return [];
  const args = new Arguments(words.map((word) => word.toLowerCase().replace(/^\/(?=fd$)/, "-")));
  const components = DECODERS.hash(args.value("-fd") ?? "").flatMap(({ algorithm }) => algorithm ?? []);
  return [{ algorithm: "unknown", components, purpose: "signature", operation: "sign" }];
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

export const OTHER_PROGRAMS = new Map<string, CommandRule>(
  Object.entries<CommandRule>({
    certbot,
    "acme.sh": acmeSh,
    gpg,
    gpg2: gpg,
    htpasswd,
    cryptsetup,
    ssh,
    scp: ssh,
    "new-selfsignedcertificate": selfSigned,
    wg: fixed(/^genkey/, X25519_KEY),
    "age-keygen": fixed(/^(?!.*(^| )(-y|--?pq|--version)\b)/, X25519_KEY),
    age: fixed(/(^| )(-[rRi]|--(recipient|identity)\S*)( |$)/, WRAPPED),
    cosign,
    gpgv: fixed(/^(?!--version)./, VERIFIED),
    minisign: fixed(/(^| )-[GSV]/, { algorithm: "ed25519" }),
    apksigner: fixed(/^sign /, SIGNED),
    slappasswd: (args) => decodeName(args.value("-h") ?? "{SSHA}"),
    chpasswd: (args) =>
      decodeName((args.value("-c", "-crypt-method") ?? "").replace(/^(DES|MD5|SHA\d+)$/i, "$1-crypt")),
    rspamadm: makesKey({ when: /^dkim_keygen$/, flags: ["-t -type", "-b -bits"], algorithm: "rsa" }),
    "elasticsearch-certutil": makesKey({ when: /^(ca|cert|csr)$/, flags: ["", "-keysize"], algorithm: "rsa" }),
    "update-crypto-policies": fixed(/^--set \S+:SHA1\b/, { algorithm: "sha1", purpose: "signature" }),
    // Checksums with SHA-2 are in most scripts, and there is nothing to do about them.
    md5sum: fixed(/^(?!--version)/, { algorithm: "md5", operation: "digest" }),
    sha1sum: fixed(/^(?!--version)/, { algorithm: "sha1", operation: "digest" }),
    shasum,
    signtool,
    mkpasswd: (args) =>
      decodeName(
        (args.value("-m", "-method") ?? "").replace(
          /^(md5|sha-?\d+)(-?crypt)?$/i,
          (_, hash: string) => `${hash.replace("-", "")}-crypt`,
        ),
      ),
    mkcert,
    doveadm: (args) => (args.words[0] === "pw" ? decodeName(args.value("-s") ?? "") : []),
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
    argon2: fixed(/^[^-]/, { algorithm: "argon2", operation: "keyderive" }),
    "grub-mkpasswd-pbkdf2": () => [{ algorithm: "pbkdf2", components: ["hmac", "sha512"], operation: "keyderive" }],
    "opendkim-genkey": makesKey({ flags: ["-type", "-b -bits"], algorithm: "rsa" }),
  }),
);
