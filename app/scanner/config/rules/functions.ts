// The cryptographic functions of Helm, Jinja and Terraform. SHA-2 checksums are left out: nearly every chart has one.
import { DECODERS } from "~/catalog/decoders/index";
import type { Excerpt } from "../excerpt";
import { TEMPLATE_TAG } from "../templates";
import type { Reading, Use } from "./use";

type Functions = [call: RegExp, reading: Reading][];

const keygen = (algorithm: string, more?: Reading): Reading => ({ algorithm, operation: "keygen", ...more });
const digest = (algorithm: string): Reading => ({ algorithm, operation: "digest" });
const crypt = (hash: string): Reading => ({ algorithm: "crypt", components: [hash] });
const BCRYPT: Reading = { algorithm: "bcrypt", operation: "keyderive" };

/** Sprig's sizes are fixed in its source. The first match at a place wins. */
const TEMPLATE: Functions = [
  [
    /\bgen(CA|SelfSignedCert|SignedCert)(?= )/g,
    keygen("rsa", { keySize: 2048, components: ["sha256"], purpose: "signature" }),
  ],
  [/\bgenPrivateKey "rsa"/g, keygen("rsa", { keySize: 4096 })],
  [/\bgenPrivateKey "dsa"/g, keygen("dsa", { keySize: 2048 })],
  [/\bgenPrivateKey "ecdsa"/g, keygen("ecdsa", { curve: "P-256" })],
  [/\bgenPrivateKey "ed25519"/g, keygen("ed25519")],
  [/\bgenPrivateKey(?= [^"])/g, keygen("unknown", { kind: "key" })],
  [
    /(?<=[{(|=][-\s]*)(htpasswd|bcrypt)(?= [$."(]|(?<=\|\s*bcrypt)\b)|\bpassword_hash\(['"](bcrypt|blowfish)['"]/g,
    BCRYPT,
  ],
  [/(?<=['"]pipe['"],\s*['"])openssl rand\b/g, { algorithm: "csprng", operation: "generate" }],
  [/\b(en|de)cryptAES\b/g, { algorithm: "aes", keySize: 256, mode: "cbc" }],
  [/(?<=\|\s*(ansible\.builtin\.)?)password_hash(\(['"]sha512['"]|(?![(\w]))/g, crypt("sha512")],
  [/\bencrypt=['"]?sha512_crypt\b/g, crypt("sha512")],
  [/\bencrypt=['"]?sha256_crypt\b/g, crypt("sha256")],
  [/\bencrypt=['"]?md5_crypt\b/g, crypt("md5")],
  [/\bpassword_hash\(['"]sha256['"]/g, crypt("sha256")],
  [/\bpassword_hash\(['"]md5['"]/g, crypt("md5")],
  [/(?<=\|\s*)(md5\b|hash\(['"]md5['"]\))/g, digest("md5")],
  [/(?<=\|\s*)(sha1\b|hash\(['"]sha1['"]\))|(?<![.\w$])sha1(sum\b|(?= [$.]))/g, digest("sha1")],
];

const TERRAFORM: Functions = [
  [/(?<![-.\w])((file)?md5)(?=\()/g, digest("md5")],
  [/(?<![-.\w])((file)?sha1|uuidv5)(?=\()/g, digest("sha1")],
  [/(?<![.\w])bcrypt(?=\()/g, BCRYPT],
  [
    /(?<![.\w])rsadecrypt(?=\()/g,
    { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment", operation: "decrypt" },
  ],
];

function usesIn(text: string, offset: number, functions: Functions): Use[] {
  return functions.flatMap(([call, reading]) =>
    Array.from(text.matchAll(call), ({ 0: name, index }) => ({
      ...reading,
      rule: "function",
      at: [{ start: offset + index, end: offset + index + name.length }],
    })),
  );
}

/** Only the call is quoted, since its arguments could be a password. */
export function templateFunctionsIn({ text }: Excerpt): Use[] {
  return [...text.matchAll(TEMPLATE_TAG)].flatMap(({ 0: tag, index }) => {
    const before = text.slice(Math.max(index - 200, 0), index);
    const isComment = /^\{(#|\{-?\s*\/\*)/.test(tag) || /(^|\n)[ \t]*#[^\n]*$/.test(before);
    return isComment ? [] : usesIn(tag, index, TEMPLATE);
  });
}

/** Comments, here-documents and strings without a template hold no call. */
const NOT_TERRAFORM_CODE =
  /"(?:[^"\\\n$]|\\.|\$(?!\{))*"|(?<=^|\s)(?:#|\/\/).*|(?<=^|\s)\/\*[^]*?\*\/|<<-?(\w+)[^]*?\n\s*\1\b/g;

export function terraformFunctionsIn({ text }: Excerpt): Use[] {
  return usesIn(
    text.replace(NOT_TERRAFORM_CODE, (skipped) => " ".repeat(skipped.length)),
    0,
    TERRAFORM,
  );
}

const POWERSHELL_PROTOCOL = /(?<=\[(?:System\.)?Net\.)SecurityProtocolType\]::(\w+)/gi;
const SCRIPT_COMMENT = /(^|\n)[ \t]*(#|@?rem\b|::)[^\n]*$/i;

/** The versions that PowerShell is told to use, also where a batch file starts it. */
export function powerShellProtocolsIn({ text }: Excerpt): Use[] {
  return [...text.matchAll(POWERSHELL_PROTOCOL)].flatMap(({ 0: whole, 1: name, index }) => {
    const before = text.slice(Math.max(index - 300, 0), index);
    if (SCRIPT_COMMENT.test(before) || /-(bnot|band|bxor|eq|ne|(not)?contains)\s*\(?\[[\w.]*$/i.test(before)) return [];
    const at = [{ start: index, end: index + whole.length }];
    return DECODERS["tls-version"](`SecurityProtocolType.${name}`).map((tls) => ({ ...tls, rule: "protocols", at }));
  });
}
