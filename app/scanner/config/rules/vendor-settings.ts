// Values that one product or provider spells in a way of its own.
import { DECODERS } from "~/catalog/decoders/index";
import { readNames } from "./lists";
import { versionOf } from "./tls-versions";
import type { Reading } from "./use";

const isOn = (text: string): boolean => /^(yes|true|on)$/i.test(text);

/** vsftpd and Azure API Management have a switch for each version. */
export function readVersionSwitch(text: string, path: string): Reading[] {
  const name = /(ssl|tls)v?\d+(?=(enabled)?$)/.exec(path)?.[0];
  const version = isOn(text) ? versionOf(name ?? "", false) : undefined;
  return version ? [version] : [];
}

/** API Management has one for each weak suite too, as in `tls_rsa_with_aes128_cbc_sha_ciphers_enabled`. */
export function readSuiteSwitch(text: string, path: string): Reading[] {
  if (!isOn(text)) return [];
  if (path.endsWith("tripledesciphersenabled")) return [{ algorithm: "3des", purpose: "encryption" }];
  const words = /(tls)(ecdhe)?(rsa|ecdsa)(with)(aes\d+)(cbc|gcm)(sha\d*)ciphersenabled$/.exec(path) ?? [];
  return DECODERS["cipher-string"](words.slice(1).filter(Boolean).join("_"));
}

/** mod_nss writes `+ecdhe_rsa_aes_128_gcm_sha_256`, where the sign switches a suite on or off. */
export function fromNssSuites(text: string): string {
  return (text.match(/(?<=\+)\w+/g) ?? []).map((name) => name.replace(/sha_(?=\d)/, "sha")).join(":") || text;
}

/** OpenShift's TLS profiles, cert-manager's PKCS#12 profiles, Keycloak's key providers, Spring Cloud's paddings, MySQL's plugins, and Cloudflare's and RDS's certificate authorities. */
const PROFILES = new Map<string, Reading[]>([
  ["old", [{ algorithm: "tls", version: "1.0" }]],
  ["intermediate", [{ algorithm: "tls", version: "1.2" }]],
  ["modern", [{ algorithm: "tls", version: "1.3" }]],
  ["legacyrc2", [{ algorithm: "rc2" }, { algorithm: "3des" }]],
  ["legacydes", [{ algorithm: "3des" }]],
  ["rsa-generated", [{ algorithm: "rsa", purpose: "signature", operation: "keygen" }]],
  ["rsa-enc-generated", [{ algorithm: "rsa", purpose: "key-establishment", operation: "keygen" }]],
  ["ecdsa-generated", [{ algorithm: "ecdsa", operation: "keygen" }]],
  ["aes-generated", [{ algorithm: "aes", operation: "keygen" }]],
  ["oaep", [{ algorithm: "rsa", padding: "oaep", purpose: "key-establishment" }]],
  ["origin-rsa", [{ algorithm: "rsa" }]],
  ["origin-ecc", [{ algorithm: "ecdsa" }]],
  ["mysql_native_password", [{ algorithm: "sha1" }]],
  ["caching_sha2_password", [{ algorithm: "sha256" }]],
  ["modern2023", [{ algorithm: "aes", keySize: 256, mode: "cbc" }]],
]);

export function readProfile(text: string): Reading[] {
  const authority = /^rds-ca-((?:rsa|ecc)\d+)-g\d$/.exec(text)?.[1];
  return authority ? DECODERS.algorithm(authority) : (PROFILES.get(text.toLowerCase()) ?? []);
}

/** `authby=rsasig` and `leftauth=ike:rsa/pss-sha256`. A shared secret, EAP or any public key names no algorithm. */
export function readPeerAuthentication(text: string): Reading[] {
  const schemes = text.split(/[\s,]+/).flatMap((item) => /^(?:ike:)?((?:rsa|ecdsa|ed\d+).*)/.exec(item)?.[1] ?? []);
  return schemes
    .flatMap((scheme) =>
      DECODERS.algorithm(scheme.replace(/(?<=^rsa)sig$|-sha2$/, "")).map((key) => ({ ...key, choice: scheme })),
    )
    .map((key) => ({ ...key, purpose: "signature" }));
}

/** `jdk.security.defaultKeySize=RSA:3072,DSA:2048`. */
export function readKeySizes(text: string): Reading[] {
  return readNames(text.replace(/\s*:\s*/g, "-"));
}
