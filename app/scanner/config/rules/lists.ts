// Readers of the lists that settings hold. The catalog decodes each name; these keep track of which item it was.
import { categoryOf } from "~/catalog/algorithms";
import { DECODERS } from "~/catalog/decoders/index";
import { listItems } from "~/catalog/decoders/lists";
import type { Crypto } from "~/contracts/finding";
import { isSettled } from "../values";
import type { Reading } from "./use";

type Decode = (item: string) => Crypto[];

const itemsOf = (text: string): string[] => listItems(text.replace(/[[\]|]/g, " "));

function eachItem(items: string[], decode: (item: string, index: number) => Crypto[]): Reading[] {
  const seen = new Set<string>();
  return items.flatMap((choice, index) => {
    if (seen.has(choice) || !isSettled(choice)) return [];
    seen.add(choice);
    return decode(choice, index).map((crypto) => ({ ...crypto, choice }));
  });
}

/** Decodes each item together with the exclusions that can apply to it. */
function withExclusions(items: string[], decode: Decode): Reading[] {
  const exclusions = items.flatMap((item, position) => (/^[!-]/.test(item) ? [{ item, position }] : []));
  return eachItem(items, (item, index) => {
    const applicable = exclusions.filter((other) => other.position > index || other.item.startsWith("!"));
    return decode([item, ...applicable.map((other) => other.item)].join(":"));
  });
}

export function readSuites(text: string): Reading[] {
  // A pattern such as Jetty's `TLS_DHE_.*` names no one suite.
  return withExclusions(
    itemsOf(text).filter((item) => !item.includes("*")),
    DECODERS["cipher-string"],
  );
}

export function readGroups(text: string): Reading[] {
  return withExclusions(itemsOf(text.replaceAll("/", ":")).filter(isUnambiguous), DECODERS["tls-group"]);
}

export function readSshList(text: string): Reading[] {
  const list = text.trim().replace(/^["']/, "");
  return list.startsWith("-") ? [] : eachItem(itemsOf(list.replace(/^[+^]/, "")).filter(isUnambiguous), DECODERS.ssh);
}

export function readJoseList(text: string): Reading[] {
  return eachItem(
    itemsOf(text).filter((item) => !item.includes(".")),
    DECODERS.jose,
  );
}

export function readProposals(text: string): Reading[] {
  const readings = eachItem(text.split(/[\s,!"]+/).filter(Boolean), DECODERS.ike);
  // Proposals repeat their transforms in different combinations.
  return [
    ...new Map(readings.toReversed().map((item) => [JSON.stringify({ ...item, choice: "" }), item])).values(),
  ].reverse();
}

/** The short names leave out the MAC, which decides the status of `aes256-cts`. */
function fullKerberosName(name: string): string {
  return name
    .replace(/^(aes\d+)-(cts|sha1)$/i, "$1-cts-hmac-sha1")
    .replace(/^aes(\d+)-sha2$/i, (_, bits: string) => `aes${bits}-cts-hmac-sha${bits === "128" ? 256 : 384}`);
}

/** `aes256-cts-hmac-sha1-96`, `rc4-hmac` and `des3-cbc-sha1`, each with an optional salt type. */
export function readKerberosTypes(text: string): Reading[] {
  return eachItem(
    text
      .split(/[\s,]+/)
      .filter((item) => !item.startsWith("-"))
      .map((item) => item.replace(/^\+|:.*/g, "")),
    (item) => DECODERS.algorithm(fullKerberosName(item).replace(/-(96|exp|crc|raw|kd|sha2)$|(?<=sha\d{3})-\d+$/, "")),
  );
}

/** Ordinary words that are also algorithms: `algorithm: falcon` is more often a language model. */
const ORDINARY_WORD =
  /^(falcon|rainbow|bike|tiger|seed|idea|x*tea|cast|aria|serpent|aegis|lms|hss|dss|bf|srp|kyber|frodo)([-_]?\d{1,3}b?)?$/i;

function isUnambiguous(item: string): boolean {
  return !ORDINARY_WORD.test(item) || /^(falcon|kyber|aria)[-_]?\d{3}$/i.test(item);
}

/** One name in any spelling that settings use: JCA, JOSE, OpenSSL, a cloud key spec or an XML signature URI. */
export function decodeName(text: string): Crypto[] {
  const name = text
    .trim()
    // The password schemes of LDAP and Dovecot, where a first S means salted.
    .replace(/^\{([\w-]+)\}$/, "$1")
    .replace(/^(?:S|PLAIN-|LDAP-)(?=(SHA\d*|MD5)$)/, "")
    .replace(/^(BLF|blowfish)-CRYPT$/i, "bcrypt")
    .replace(/^CRAM-(?=MD5$)/i, "hmac-")
    // dm-crypt's way of making an IV.
    .replace(/(?<=-(xts|cbc|ecb))-(plain(64)?|benbi|essiv(:\w+)?)$/, "")
    .replace(/^https?:\/\/www\.w3\.org\/.*#/i, "")
    .replace(/^scram-/i, "pbkdf2-hmac-")
    // Alibaba Cloud's key specs.
    .replace(/^Aliyun_/, "");
  const crypt = /^(?:apr_)?(des|md5|sha256|sha512)[-_]crypt$/i.exec(name)?.[1];
  if (crypt) return [{ algorithm: "crypt", components: [crypt.toLowerCase()] }];
  if (!isUnambiguous(name) || !isSettled(name)) return [];
  if (/^\w+\/\w+\/[\w-]+$/.test(name)) return DECODERS["jca-cipher"](name);
  // A file name or a digest's value can end in an algorithm's name.
  if (!/^[\w+-]+$/.test(name)) return [];
  const keySpec = /^[A-Z\d_]+$/.test(name) ? DECODERS["kms-key-spec"](name) : [];
  return keySpec.length > 0 ? keySpec : DECODERS.algorithm(name);
}

export function readNames(text: string): Reading[] {
  if (text.includes("://")) return decodeName(text);
  // S3 encrypts with AES-256 whichever service holds the key.
  if (/^aws:kms(:dsse)?$/.test(text)) return [{ algorithm: "aes", keySize: 256, choice: text }];
  const items = text
    .replace(/(?<=-essiv):\w+/g, "")
    .split(/[\s,:;|"'[\]]+/)
    .filter(Boolean);
  const readings = eachItem(
    items.filter((item) => !/^[!-]/.test(item)),
    (item) => decodeName(item.replace(/^[?+]/, "")),
  );
  // In a sentence, most words are not algorithms.
  return readings.length * 2 > new Set(items).size || items.length === 1 ? readings : [];
}

/** `ECDSA+SHA256`, `rsa_pss_rsae_sha256` or `mldsa65`. */
export function readSignatureSchemes(text: string): Reading[] {
  return readNames(text).map((reading) =>
    categoryOf(reading.algorithm) === "public-key" ? { ...reading, purpose: "signature" } : reading,
  );
}
