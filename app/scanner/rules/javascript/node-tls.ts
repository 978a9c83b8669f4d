import { certificateIfWritten, ifWritten } from "../client-options";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD } from "../shapes";

/** Of the `secureOptions` flags, only this one narrows Node's own range of 1.2 to 1.3 to something worse. */
const CAP = { SSL_OP_NO_TLSv1_3: { maxVersion: "1.2" } };

/** The options may stand in any of these positions. */
export function settings(...positions: string[]): Rule[] {
  const option = (name: string): string => positions.map((position) => `${position}.${name}`).join("|");
  return [
    {
      algorithm: "tls",
      parameters: [
        arg(option("secureProtocol"), { decoder: "tls-only-version" }),
        arg(option("secureOptions"), { map: CAP, decoder: "tls-group" }),
        arg(option("$options")),
      ],
      version: arg(option("minVersion")),
      maxVersion: arg(option("maxVersion")),
    },
    { algorithm: arg(option("sigalgs"), { split: ":" }), purpose: "signature", onlyIfKnown: true },
    { algorithm: arg(option("ciphers"), { decoder: "cipher-string" }), onlyIfKnown: true },
    { algorithm: arg(option("ecdhCurve"), { decoder: "tls-group" }), onlyIfKnown: true },
  ];
}

/** A client is a finding only where TLS is written in its options. Its TLS settings stand at `positions`. */
export function configured(places: string[], positions: string[], needs: string[], kinds: string[] = []): Rule[] {
  const [context = {}, ...lists] = settings(...positions);
  return [ifWritten(["tls", "version", "certificate", ...kinds], [...places, ...positions], context), ...lists].map(
    (rule) => ({ ...rule, needs }),
  );
}

export const SETTINGS = [
  "rejectUnauthorized",
  "minVersion",
  "maxVersion",
  "secureProtocol",
  "ciphers",
  "ecdhCurve",
  "cert",
  "pfx",
];
const overrides = (...positions: string[]): Rule[] => configured([], positions, SETTINGS);

export const nodeTls: Library = {
  id: "node-tls",
  name: ["node:tls", "node:https", "node:http2", "Undici", "Fastify"],
  modules: {
    tls: {
      "{createServer,createSecureContext,Server}": settings("0"),
      connect: settings("0", "1", "2"),
      setDefaultCACertificates: CERTIFICATE_LOAD,
      TLSSocket: settings("1"),
      "{createServer,Server}#addContext": certificateIfWritten(["1"], ["addContext"]),
      DEFAULT_MIN_VERSION: { algorithm: "tls", version: arg(0) },
      DEFAULT_MAX_VERSION: { algorithm: "tls", maxVersion: arg(0) },
      DEFAULT_CIPHERS: { algorithm: arg(0, { decoder: "cipher-string" }), onlyIfKnown: true },
      DEFAULT_ECDH_CURVE: { algorithm: arg(0, { decoder: "tls-group" }), onlyIfKnown: true },
    },
    https: { "{createServer,Server,Agent}": settings("0"), "{request,get}": overrides("0", "1") },
    "https.globalAgent.options": {
      minVersion: { algorithm: "tls", version: arg(0) },
      secureProtocol: { algorithm: "tls", parameters: arg(0, { decoder: "tls-only-version" }) },
    },
    http2: { createSecureServer: settings("0"), connect: overrides("1") },
    undici: { "{Agent,Client,Pool}": overrides("0.connect", "1.connect") },
    spdy: { createServer: settings("0") },
    fastify: {
      "{,fastify}": settings("0.https").map((rule) => ({
        ...rule,
        when: { from: "0.https.cert|0.https.pfx", is: ["$present"] },
        needs: "cert",
      })),
    },
  },
};
