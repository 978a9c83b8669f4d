// For clients and middleware that use cryptography for something else. `languages/written-options.ts` supplies `$written`.
import { arg, type Read, type Rule } from "./schema";
import { CERTIFICATE_LOAD } from "./shapes";

/** A context that the caller made is the finding for that connection. */
const CONTEXTS = [
  "context",
  "SSLContext",
  "create_default_context",
  "_create_unverified_context",
  "SSLContext.new",
  "Tls",
];

/** The empty place is the call's own keywords. */
const writtenAt = (places: string[]): string => places.map((place) => `${place && `${place}.`}$written`).join("|");

/** Applies where an option of these kinds is written in one of these places. */
export const ifWritten = (kinds: string[], places: string[], rule: Rule): Rule => ({
  ...rule,
  when: { from: writtenAt(places), is: kinds, isNot: CONTEXTS },
});

/** A client that makes a TLS context of its own from its options. */
export const tlsIfWritten = (places: string[], more?: Rule): Rule =>
  ifWritten(["tls", "version"], places, { algorithm: "tls", ...more });

export const certificateIfWritten = (places: string[], needs: string[]): Rule =>
  ifWritten(["certificate"], places, { ...CERTIFICATE_LOAD, needs });

export const hmacOver = (hash: string | Read): Rule => ({ algorithm: "hmac", components: [hash] });

/** The signature methods of OAuth 1.0. */
export const oauth1 = (from: string): Rule => ({
  algorithm: arg(from, {
    default: "HMAC-SHA1",
    strip: "^SIGNATURE_(METHOD_)?",
    map: { PLAINTEXT: null, SIGNATURE_PLAINTEXT: null, SIGNATURE_HMAC: "HMAC-SHA1", SIGNATURE_RSA: "RSA-SHA1" },
  }),
});
