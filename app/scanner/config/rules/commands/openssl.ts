// openssl(1), by subcommand. Defaults are given only where they are the same from 1.1.1 to 3.5.
import { algorithmById, categoryOf } from "~/catalog/algorithms";
import { DECODERS } from "~/catalog/decoders/index";
import { judge } from "~/catalog/status";
import type { Crypto, Operation } from "~/contracts/finding";
import { isSettled } from "~/scanner/config/values";
import { withCurve, withDefaults, withSize } from "../key-parameters";
import { readGroups, readSignatureSchemes, readSuites } from "../lists";
import { cappedAt, versionOf } from "../tls-versions";
import { ISSUED_CERTIFICATE, LOADED_CERTIFICATE, LOADED_KEY, type Reading } from "../use";
import { Arguments, type CommandRule, type KeyFiles, UNSETTLED_KEY } from "./arguments";

/** Flags that the catalog would read as an algorithm, and that mean something else here. */
const ORDINARY_FLAG = /^(hmac|mac|seed|hash|rsa|dsa|dh|ec|pbkdf2|scrypt|.*_.*)$/;

function flagged(args: Arguments, category: "hash" | "symmetric"): Crypto[] {
  const named = category === "hash" ? args.value("-md", "-digest") : args.value("-cipher", "-v2");
  return [...args.flags.filter((flag) => !ORDINARY_FLAG.test(flag)), named ?? ""]
    .flatMap(DECODERS.algorithm)
    .filter(({ algorithm }) => categoryOf(algorithm) === category)
    .map((crypto) =>
      algorithmById(crypto.algorithm)?.primitive === "block-cipher" ? { mode: "cbc", ...crypto } : crypto,
    );
}

/** The value of `-pkeyopt name:value` and its like. */
function option(args: Arguments, name: RegExp): string | undefined {
  const options = args.words.filter((_, index) => /^--?(pkey|sig|mac|kdf)opt$/.test(args.words[index - 1] ?? ""));
  return options.map((word) => word.split(":")).findLast(([key = ""]) => name.test(key))?.[1];
}

const TAKES_VALUE = /^-(in|out|keyout|config|subj|days|passout|passin|extensions|addext|hmac)$/;
/** A whole argument that is not settled may be any flag. */
const isOpen = (args: Arguments): boolean =>
  args.words.some(
    (word, index) => !isSettled(word.charAt(0)) && word.length <= 2 && !TAKES_VALUE.test(args.words[index - 1] ?? ""),
  );
const sizeArgument = (args: Arguments): string | undefined =>
  args.words.findLast(
    (word, index) => /^\d{3,5}$/.test(word) && !/^-(out|passout|primes|rand)$/.test(args.words[index - 1] ?? ""),
  );

function withOptions(key: Reading, args: Arguments): Reading {
  return withCurve(withSize(key, option(args, /_bits$|prime_len$|^bits$/)), option(args, /curve$|^group$/));
}

/** A new key, and the cipher that protects its file. */
function generated(key: Reading | undefined, args: Arguments, files: KeyFiles, file = args.output): Reading[] {
  if (key) files.write(file, key);
  return [key ? { ...key, operation: "keygen" } : UNSETTLED_KEY, ...flagged(args, "symmetric")];
}

function generatedWithSize(algorithm: string, defaultBits?: number): CommandRule {
  return (args, files) => {
    if (args.has("-in") && !sizeArgument(args)) return [];
    const key = withSize<Reading>({ algorithm }, sizeArgument(args));
    // A word that is not settled, and is no flag's value, may be the size.
    const mayHaveSize = args.words.some(
      (word, index) => !isSettled(word) && !/^(-out|-passout|-rand|>)$/.test(args.words[index - 1] ?? ""),
    );
    return generated(mayHaveSize ? key : withDefaults(key, { bits: defaultBits }), args, files);
  };
}

const genpkey: CommandRule = (args, files) => {
  const key = DECODERS.algorithm(args.value("-algorithm") ?? "")[0] ?? files.read(args.value("-paramfile"));
  const group = DECODERS["tls-group"](option(args, /^(group|dh_param)$/) ?? "").find(
    ({ algorithm }) => algorithm === "dh",
  );
  const described = key && withOptions(group ?? key, args);
  const isDefault = described?.algorithm === "rsa" && !option(args, /bits$/) && !isOpen(args);
  return generated(isDefault ? withDefaults(described, { bits: 2048 }) : described, args, files);
};

const ecparam: CommandRule = (args, files) => {
  if (!args.has("-name", "-genkey")) return [];
  return generated(files.read(args.value("-in")) ?? withCurve({ algorithm: "ec" }, args.value("-name")), args, files);
};

/** A sound hash does not make a signature safe, so it is only a part of the finding. A broken one is a finding itself. */
function withUnknownKey(use: Reading, hashes: Crypto[]): Reading[] {
  const isOwnFinding = (hash: Crypto): boolean => judge(hash).status === "broken";
  const components = hashes.filter((hash) => !isOwnFinding(hash)).flatMap(({ algorithm }) => algorithm ?? []);
  return [components.length > 0 ? { ...use, components } : use, ...hashes.filter(isOwnFinding)];
}

/** A signature with the key in a file. Where no command of this script made that key, the hash is all that is known. */
function signed(key: Reading | undefined, args: Arguments, operation: Operation, fallback: Reading): Reading[] {
  const hashes = [...flagged(args, "hash"), ...DECODERS.hash(option(args, /^digest$/) ?? "")];
  const padding = DECODERS.padding(option(args, /^rsa_padding_mode$/) ?? "")[0];
  const signer = key ?? (padding && { algorithm: "rsa" });
  if (!signer) return withUnknownKey(fallback, hashes);
  const algorithm = signer.algorithm === "ec" ? "ecdsa" : signer.algorithm;
  const components = hashes.flatMap((hash) => hash.algorithm ?? []);
  return [
    { ...signer, ...padding, algorithm, ...(components.length > 0 && { components }), purpose: "signature", operation },
  ];
}

const req: CommandRule = (args, files) => {
  const newKey = args.value("-newkey");
  // With no key to read it makes one of RSA, whose size is in its settings file.
  if (newKey === undefined && args.has("-new", "-x509") && !args.has("-key", "-in") && !isOpen(args)) {
    files.write(args.value("-keyout"), { algorithm: "rsa" });
    return signed({ algorithm: "rsa" }, args, "keygen", UNSETTLED_KEY);
  }
  if (newKey === undefined) {
    const isNew = args.has("-new", "-x509");
    return signed(
      isNew ? files.read(args.value("-key")) : undefined,
      args,
      "sign",
      isNew ? ISSUED_CERTIFICATE : LOADED_CERTIFICATE,
    );
  }
  const [name = "", parameterFile] = newKey.split(":");
  const named =
    files.read(parameterFile) ?? DECODERS["openssl-key"](/^\d+$/.test(parameterFile ?? "") ? newKey : name)[0];
  const key = named && withOptions(named, args);
  if (key) files.write(args.value("-keyout"), key);
  return signed(key, args, "keygen", UNSETTLED_KEY);
};

const issue: CommandRule = (args, files) => {
  if (!args.has("-fingerprint")) {
    const fallback = args.has("-req", "-CA", "-signkey", "-keyfile") ? ISSUED_CERTIFICATE : LOADED_CERTIFICATE;
    return signed(files.read(args.value("-CAkey", "-signkey", "-key", "-keyfile")), args, "sign", fallback);
  }
  // A fingerprint's hash is a plain hash.
  const hashes: Reading[] = flagged(args, "hash");
  const isDefault =
    hashes.length === 0 && !isOpen(args) && args.words.every((word) => !word.startsWith("-") || isSettled(word));
  return [LOADED_CERTIFICATE, ...(isDefault ? [{ algorithm: "sha1", defaulted: ["algorithm"] }] : hashes)];
};

const dgst: CommandRule = (args, files) => {
  const keyFile = args.value("-sign", "-verify", "-prverify");
  if (keyFile !== undefined)
    return signed(files.read(keyFile), args, args.has("-sign") ? "sign" : "verify", LOADED_KEY);
  const mac = args.value("-mac") ?? "hmac";
  if (!/^hmac$/i.test(mac)) {
    const [named = { algorithm: "unknown" }] = DECODERS.algorithm(`${mac}-${option(args, /^cipher$/) ?? ""}`);
    return [{ ...named, purpose: "mac", operation: "tag" }];
  }
  const [
    hash = isOpen(args) || args.words.some((word) => word.startsWith("-") && !isSettled(word))
      ? { algorithm: "unknown" }
      : { algorithm: "sha256", defaulted: ["algorithm"] },
  ] = flagged(args, "hash");
  if (!args.has("-hmac", "-mac")) return [{ purpose: "hash", ...hash, operation: "digest" }];
  return [{ algorithm: "hmac", components: [hash.algorithm ?? "unknown"], operation: "tag" }];
};

const enc: CommandRule = (args) => {
  const [cipher] = flagged(args, "symmetric");
  const operation = args.has("-d") ? "decrypt" : "encrypt";
  if (!cipher) {
    const hasOpenFlag = args.words.some((word) => word.startsWith("-") && !isSettled(word));
    const encrypts = hasOpenFlag || args.has("-k", "-K", "-pass", "-kfile");
    return encrypts ? [{ algorithm: "unknown", purpose: "encryption", operation }] : [];
  }
  const hashes = flagged(args, "hash");
  const components = [hashes[0]?.algorithm ?? (args.has("-md") ? "unknown" : "sha256")];
  return [{ ...cipher, operation }, ...(args.has("-pbkdf2", "-iter") ? [{ algorithm: "pbkdf2", components }] : hashes)];
};

const keyOperation: CommandRule = (args, files) => {
  const key =
    files.read(args.value("-inkey")) ??
    (args.has("-oaep", "-pkcs") || option(args, /^rsa_/) ? { algorithm: "rsa" } : undefined);
  if (args.has("-sign", "-verify")) return signed(key, args, args.has("-sign") ? "sign" : "verify", LOADED_KEY);
  if (!key) return [LOADED_KEY];
  const padding = DECODERS.padding(args.has("-oaep") ? "oaep" : (option(args, /^rsa_padding_mode$/) ?? ""))[0];
  return [
    { ...key, ...padding, algorithm: key.algorithm === "ec" ? "ecdh" : key.algorithm, purpose: "key-establishment" },
  ];
};

const connect: CommandRule = (args) => {
  const only = args.flags.map((flag) => (flag.startsWith("no") ? undefined : versionOf(flag, false))).find(Boolean);
  const bound = (flag: string): Crypto | undefined => versionOf(args.value(flag) ?? "", false);
  return [
    cappedAt(only ?? bound("-min_protocol") ?? { algorithm: "tls" }, only ?? bound("-max_protocol")),
    ...readSuites(`${args.value("-cipher") ?? ""}:${args.value("-ciphersuites") ?? ""}`),
    ...readGroups(args.value("-groups", "-curves") ?? ""),
    ...readSignatureSchemes(args.value("-sigalgs") ?? ""),
  ];
};

function converted(algorithm?: string): CommandRule {
  return (args, files) => {
    const key = files.read(args.value("-in", "-inkey")) ?? (algorithm ? { algorithm } : undefined);
    if (key) files.write(args.output, key);
    const schemes = ["-v1", "-keypbe", "-certpbe", "-macalg"].flatMap((flag) =>
      DECODERS.algorithm(args.value(flag) ?? ""),
    );
    // The certificates' cipher depends on the build, but the key's is 3DES.
    if (args.has("-legacy") && args.has("-export") && !args.has("-keypbe", "-nokeys"))
      schemes.push({ algorithm: "3des", components: ["sha1"], mode: "cbc" });
    return [algorithm ? { ...LOADED_KEY, ...key } : LOADED_KEY, ...flagged(args, "symmetric"), ...schemes];
  };
}

const message: CommandRule = (args) => [
  ...withUnknownKey(LOADED_CERTIFICATE, flagged(args, "hash")),
  ...flagged(args, "symmetric"),
];

const PASSWORD_HASHES: Record<string, string> = { "-1": "md5", "-apr1": "md5", "-5": "sha256", "-6": "sha512" };
const passwd: CommandRule = (args) => [
  {
    algorithm: "crypt",
    components: args.words.flatMap((word) =>
      Object.hasOwn(PASSWORD_HASHES, word) ? (PASSWORD_HASHES[word] ?? []) : [],
    ),
  },
];

/** `openssl mac -digest SHA256 HMAC` and `openssl kdf -kdfopt digest:SHA256 PBKDF2`. */
const construction: CommandRule = (args) => {
  const inner = args.value("-digest", "-cipher") ?? option(args, /^(digest|cipher)$/) ?? "";
  const name = args.words.findLast((word) =>
    /^(mac|kdf)$/.test(categoryOf(DECODERS.algorithm(word)[0]?.algorithm) ?? ""),
  );
  return name ? DECODERS.algorithm(`${name}-${isSettled(inner) ? inner : ""}`) : [];
};

const SUBCOMMANDS = new Map<string, CommandRule>(
  Object.entries({
    genrsa: generatedWithSize("rsa", 2048),
    dhparam: generatedWithSize("dh", 2048),
    gendh: generatedWithSize("dh"),
    dsaparam: generatedWithSize("dsa"),
    gendsa: (args, files) =>
      generated(args.words.map((word) => files.read(word)).find(Boolean) ?? { algorithm: "dsa" }, args, files),
    genpkey,
    ecparam,
    req,
    x509: issue,
    // Its key is in its settings file, and it signs unless it only keeps its books.
    ca: (args, files) =>
      issue(args.has("-revoke", "-status", "-updatedb") ? args : new Arguments([...args.words, "-req"]), files),
    dgst,
    enc,
    pkeyutl: keyOperation,
    rsautl: (args, files) => keyOperation(new Arguments([...args.words, "-pkcs"]), files),
    "s_client s_server s_time": connect,
    rsa: converted("rsa"),
    dsa: converted("dsa"),
    ec: converted("ec"),
    "pkey pkcs8 pkcs12": converted(),
    "smime cms ts ocsp verify crl pkcs7 crl2pkcs7": message,
    "mac kdf": construction,
    passwd,
    rand: () => [{ algorithm: "csprng", operation: "generate" }],
  } satisfies Record<string, CommandRule>).flatMap(([names, rule]) =>
    names.split(" ").map((name) => [name, rule] as const),
  ),
);

export const opensslCommand: CommandRule = ({ words: [subcommand = "", ...rest] }, files) => {
  const rule = SUBCOMMANDS.get(subcommand);
  if (rule) return rule(new Arguments(rest), files);
  // Every digest and cipher is also a subcommand: `openssl sha256`, `openssl aes-256-cbc`.
  const category = categoryOf(DECODERS.algorithm(subcommand)[0]?.algorithm);
  const args = new Arguments([`-${subcommand}`, ...rest]);
  return category === "hash" ? dgst(args, files) : category === "symmetric" ? enc(args, files) : [];
};
