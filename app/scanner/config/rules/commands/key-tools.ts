import { DECODERS } from "~/catalog/decoders/index";
import { UNSETTLED } from "~/scanner/config/values";
import { withCurve, withDefaults, withSize } from "../key-parameters";
import { LOADED_CERTIFICATE, LOADED_KEY, type Reading } from "../use";
import { Arguments, type CommandRule, UNSETTLED_KEY } from "./arguments";

const SSH_KEYGEN_TAKES_VALUE = "abCDEFfGIJjMmNnOPRrsTtVwYZz";

const lastFlagLetter = (word = ""): string => /^-\w*(\w)$/.exec(word)?.[1] ?? "-";

/** getopt lets flags run together, and a value follow its flag directly: `-qt rsa`, `-b4096`. */
function separated({ words }: Arguments): Arguments {
  const result: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? "";
    if (!word.startsWith("-")) continue;
    for (let position = 1; position < word.length; position++) {
      const letter = word.charAt(position);
      const value = SSH_KEYGEN_TAKES_VALUE.includes(letter)
        ? word.slice(position + 1) || (words[++index] ?? "")
        : undefined;
      result.push(value === undefined ? `-${letter}` : `-${letter}=${value}`);
      if (value !== undefined) break;
    }
  }
  return new Arguments(result);
}

/** With no `-t` the type depends on OpenSSH's version. RSA has had 3072 bits by default since 8.0. */
export const sshKeygenCommand: CommandRule = (given) => {
  const args = separated(given);
  // These edit known_hosts or test moduli, and touch no key of the user's.
  if (args.has("-R", "-F", "-H", "-M", "-G", "-T", "-Q", "-k")) return [];
  if (args.has("-y", "-l", "-e", "-i", "-p", "-c", "-B", "-L", "-s", "-Y", "-r", "-D"))
    return [LOADED_KEY, ...DECODERS.hash(args.value("-E") ?? "")];
  const type = (args.value("-t") ?? "").replace(/-sk$|(?<=^rsa)(1|-sha2-\d+)$|^ssh-/, "");
  const [named] = DECODERS.algorithm(type);
  if (!named) return [UNSETTLED_KEY];
  const key = withSize<Reading>({ ...named, purpose: "signature", operation: "keygen" }, args.value("-b"));
  // A word that is not settled, and is no flag's value, may hold the size.
  const mayHaveSize = given.words.some(
    (word, index) => word === UNSETTLED && !SSH_KEYGEN_TAKES_VALUE.includes(lastFlagLetter(given.words[index - 1])),
  );
  return [args.has("-b") || mayHaveSize ? key : withDefaults(key, { bits: 3072, dsaBits: 1024, curve: "P-256" })];
};

/** `-J-Dkeystore.pkcs12.keyProtectionAlgorithm=…` and its like choose how the store is protected. */
function storeProtection(words: string[]): Reading[] {
  return words.flatMap((word) => {
    if (/^-J-Dkeystore\.pkcs12\.legacy\b/.test(word)) return [{ algorithm: "3des", components: ["sha1"], mode: "cbc" }];
    return DECODERS.algorithm(/^-J-Dkeystore\.pkcs12\.\w+Algorithm=(.*)/.exec(word)?.[1] ?? "");
  });
}

function keytoolKey(args: Arguments, named: Reading): Reading {
  const [group, size] = [args.value("-groupname"), args.value("-keysize")];
  // EdDSA and XDH choose their curve by size.
  const larger = size === "448" ? named.algorithm?.replace(/25519$/, "448") : undefined;
  const ofGroup = DECODERS.algorithm(group ?? "").find(
    ({ algorithm = "" }) => algorithm !== "ec" && (algorithm === named.algorithm || /^(ed|x)448$/.test(algorithm)),
  );
  const key = withSize(withCurve(ofGroup ?? { ...named, algorithm: larger ?? named.algorithm }, group), size);
  return { ...key, operation: "keygen" };
}

function keytoolUses(args: Arguments): Reading[] {
  const [signature] = DECODERS.algorithm(args.value("-sigalg") ?? "");
  const [named = signature] = DECODERS.algorithm(args.value("-keyalg") ?? "");
  const signing: Reading[] = signature ? [{ ...signature, operation: "sign" }] : [];
  if (args.has("-importpass", "-importpassword")) return named ? [named] : [];
  if (!args.has("-genkeypair", "-genkey", "-genseckey")) {
    const readsStore = args.flags.some((flag) => /^(import|export|certreq|gencert|list|printcert|selfcert)/.test(flag));
    return signature || !readsStore ? signing : [LOADED_CERTIFICATE];
  }
  if (!named) return [UNSETTLED_KEY];
  const key = keytoolKey(args, named);
  // With `-signer`, another key signs the certificate.
  if (args.has("-signer")) return [key, ...signing];
  return [{ ...key, ...(signature?.components && { components: signature.components }) }];
}

/** Default algorithms and sizes change with the JDK's version, so none is assumed. */
export const keytoolCommand: CommandRule = ({ words }) => [
  ...keytoolUses(new Arguments(words.map((word) => (word.startsWith("-") ? word.toLowerCase() : word)))),
  ...storeProtection(words),
];
