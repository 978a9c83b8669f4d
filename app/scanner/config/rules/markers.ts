// Text that names its algorithm wherever it stands, in a file of any format.
import { DECODERS } from "~/catalog/decoders/index";
import type { Excerpt } from "../excerpt";
import { decodeName } from "./lists";
import type { Reading, Use } from "./use";

const fixed = (reading: Reading) => (): Reading[] => [reading];
const cryptOver = (name: string): Reading[] => decodeName(/^(md5|sha\d+)$/.test(name) ? `${name}-crypt` : name);

/** The first group is all that a finding quotes. */
const MARKERS: [pattern: RegExp, read: (name: string) => Reading[]][] = [
  // Stored password hashes. Compose doubles each dollar sign.
  [
    /(\$\$?(?:1|apr1|2[abxy]|5|6|y)\$\$?)(?:[\w./=]{1,40}\$\$?){1,2}[\w./]{22}/g,
    (prefix) => DECODERS["crypt-setting"](prefix.replaceAll("$$", "$")),
  ],
  [/\$(argon2(?:id|i|d))\$\$?v=\d\d\$\$?m=\d/g, decodeName],
  [/\$(pbkdf2-sha(?:256|512))\$\$?\d+\$/g, decodeName],
  [/(\{S?(?:SHA(?:256|512)?|MD5)\})[\w+/]{22}/g, decodeName],
  [/\b(SCRAM-SHA-256)\$\d+:[\w+/]{16}/g, decodeName],
  // Encrypted secrets.
  [/\b(ENC\[AES256_GCM),data:/g, fixed({ algorithm: "aes", keySize: 256, mode: "gcm" })],
  [
    /(\$ANSIBLE_VAULT;1\.[12];AES256)/g,
    fixed({ algorithm: "aes", keySize: 256, mode: "ctr", components: ["hmac", "sha256"] }),
  ],
  [/\b(age1)[ac-hj-np-z\d]{58}\b/g, fixed({ kind: "key", algorithm: "x25519" })],
  // System files whose lines are lists of words.
  [
    /\bpam_unix\.so\b[^\n#]{0,200}? (md5|sha256|sha512|yescrypt|blowfish)\b/g,
    (name) => cryptOver(name.replace("blowfish", "bcrypt")),
  ],
  [/^createUser (?:-e \S+ )?\S+ (MD5|SHA(?:-\d{3})?) /gm, (hash) => decodeName(`hmac-${hash}`)],
  [/^createUser [^\n]{1,200} (DES|AES(?:-?\d{3})?)\b/gm, decodeName],
  [/\/dev\/\S{1,100} [^\n]{0,200}\bcipher=([a-z]+-(?:xts|cbc|ecb)-\w+)/g, decodeName],
];

const COMMENT = /(^|\s)(#|\/\/|;;|<!--)[^\n]*$|(^|\n)\s*;[^\n]*$/;

/** One finding for each name in a file, at its first place: a list of users would give one for each of them. */
export function markersIn({ text }: Excerpt): Use[] {
  return MARKERS.flatMap(([pattern, read]) => {
    const seen = new Set<string>();
    return [...text.matchAll(pattern)].flatMap(({ 0: whole, 1: choice = "", index }) => {
      if (seen.has(choice) || COMMENT.test(text.slice(Math.max(index - 300, 0), index))) return [];
      seen.add(choice);
      const at = [{ start: index, end: index + whole.length }];
      return read(choice).map((reading) => ({ ...reading, choice, rule: "marker", at }));
    });
  });
}
