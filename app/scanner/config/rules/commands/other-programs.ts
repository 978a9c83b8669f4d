// Programs beyond the three key tools that choose an algorithm or use a key.
import { DECODERS } from "~/catalog/decoders/index";
import { withSize } from "../key-parameters";
import { decodeName, readSshList } from "../lists";
import { LOADED_KEY, type Reading } from "../use";
import { Arguments, type CommandRule, fixed, UNSETTLED_KEY } from "./arguments";
import { KEY_MAKERS } from "./key-makers";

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

/** The certificate decides the scheme, and `/fd` its hash. */
const signtool: CommandRule = ({ words }) => {
  if (words[0]?.toLowerCase() !== "sign") return [];
  const args = new Arguments(words.map((word) => word.toLowerCase().replace(/^\/(?=fd$)/, "-")));
  const components = DECODERS.hash(args.value("-fd") ?? "").flatMap(({ algorithm }) => algorithm ?? []);
  return [{ algorithm: "unknown", components, purpose: "signature", operation: "sign" }];
};

export const OTHER_PROGRAMS = new Map<string, CommandRule>(
  Object.entries<CommandRule>({
    ...KEY_MAKERS,
    gpg,
    gpg2: gpg,
    htpasswd,
    cryptsetup,
    ssh,
    scp: ssh,
    age: fixed(/(^| )(-[rRi]|--(recipient|identity)\S*)( |$)/, WRAPPED),
    cosign,
    gpgv: fixed(/^(?!--version)./, VERIFIED),
    minisign: fixed(/(^| )-[GSV]/, { algorithm: "ed25519" }),
    security: fixed(/^import \S+\.(p12|pfx)\b/, LOADED_KEY),
    apksigner: fixed(/^sign /, SIGNED),
    slappasswd: (args) => decodeName(args.value("-h") ?? "{SSHA}"),
    chpasswd: (args) =>
      decodeName((args.value("-c", "-crypt-method") ?? "").replace(/^(DES|MD5|SHA\d+)$/i, "$1-crypt")),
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
    doveadm: (args) => (args.words[0] === "pw" ? decodeName(args.value("-s") ?? "") : []),
    argon2: fixed(/^[^-]/, { algorithm: "argon2", operation: "keyderive" }),
    "grub-mkpasswd-pbkdf2": () => [{ algorithm: "pbkdf2", components: ["hmac", "sha512"], operation: "keyderive" }],
  }),
);
