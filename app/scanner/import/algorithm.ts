import { algorithmById, categoryOf } from "~/catalog/algorithms";
import { curveByName } from "~/catalog/curves";
import { DECODERS } from "~/catalog/decoders";
import { cryptoByOid } from "~/catalog/oids";
import { type Crypto, type Purpose, PURPOSES } from "~/contracts/finding";
import type { Component } from "./document";

const ON_A_CURVE = ["ec", "ecdsa", "ecdh"];

export function ownProperty({ properties }: Component, name: string): string | undefined {
  return properties?.find((property) => property.name === `cyberseq:${name}`)?.value;
}

/** What our own export recorded, which needs no decoding. */
export function ownCrypto(component: Component): Crypto {
  const given = {
    algorithm: algorithmById(ownProperty(component, "algorithm"))?.id,
    components: ownProperty(component, "components")?.split(" "),
    maxVersion: ownProperty(component, "maxVersion"),
    runTimeLength: ownProperty(component, "runTimeLength") === "true" || undefined,
    runTimeMode: ownProperty(component, "runTimeMode") === "true" || undefined,
    purpose: PURPOSES.find((purpose) => purpose === ownProperty(component, "purpose")),
  };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}

/** The registry's names end in optional numbers, such as the tag and nonce sizes of AES-128-GCM-128-12. */
function decodeName(name: string): Crypto | undefined {
  const [decoded] = DECODERS.algorithm(name);
  const shorter = name.replace(/-\d+$/, "");
  return decoded?.algorithm ? decoded : shorter === name ? undefined : decodeName(shorter);
}

function purposeFrom({ cryptoProperties }: Component): Purpose | undefined {
  const { primitive = "", cryptoFunctions = [] } = cryptoProperties?.algorithmProperties ?? {};
  const does = (pattern: RegExp): boolean => [primitive, ...cryptoFunctions].some((word) => pattern.test(String(word)));
  const [signs, establishes] = [does(/^(sign|verify)/), does(/^(kem|key-agree|key-wrap|(en|de)(crypt|capsulate))$/)];
  // `pke` alone settles nothing: tools give it to every RSA and EC key.
  return signs === establishes ? undefined : signs ? "signature" : "key-establishment";
}

function parametersOf(component: Component, { algorithm = "", components }: Crypto): Crypto {
  const { parameterSetIdentifier, curve, ellipticCurve, mode, padding } =
    component.cryptoProperties?.algorithmProperties ?? {};
  const stated = (word: unknown): string | undefined =>
    typeof word === "string" && !/other|unknown/.test(word) ? word : undefined;
  const size = Number(parameterSetIdentifier) || undefined;
  switch (categoryOf(algorithm)) {
    case "symmetric":
      return { keySize: size, mode: stated(mode), padding: stated(padding) };
    case "post-quantum":
    case "random":
      return { parameterSet: parameterSetIdentifier };
    case "public-key": {
      const purpose = algorithmById(algorithm)?.purpose === "unknown" ? purposeFrom(component) : undefined;
      const named = (ellipticCurve ?? curve ?? "").replace(/^\w+\//, "");
      if (ON_A_CURVE.includes(algorithm)) return { purpose, curve: curveByName(named)?.name };
      // Beside a hash, the identifier may be the digest's size and not the key's.
      const isKeySize = size && (!components?.length || size > 512) && !/25519|448/.test(algorithm);
      return { purpose, padding: stated(padding), keySize: isKeySize ? size : undefined };
    }
    default:
      return {};
  }
}

/** By name first: tools, and the format's own examples, often attach the wrong OID. */
export function algorithmOf(component: Component): Crypto {
  const { oid = "", algorithmProperties } = component.cryptoProperties ?? {};
  const named =
    decodeName(component.name) ??
    decodeName(algorithmProperties?.algorithmFamily ?? "") ??
    (algorithmProperties?.primitive === "combiner" ? undefined : cryptoByOid(oid.replace(/^(urn:)?oid:/, "")));
  const crypto = { algorithm: "unknown", ...named, ...ownCrypto(component) };
  const stated = Object.entries(crypto).filter(([, value]) => value !== undefined);
  return { ...parametersOf(component, crypto), ...Object.fromEntries(stated) };
}
