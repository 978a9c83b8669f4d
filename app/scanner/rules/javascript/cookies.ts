import { hmacOver, ifWritten } from "../client-options";
import { NACL_SECRETBOX } from "../shapes";
import { arg, type Library, type Rule, type Rules } from "../schema";

const SHA256 = hmacOver("sha256");
const KEYGRIP: Rule = {
  ...hmacOver("sha1"),
  when: { from: "0.keys|0.secret", is: ["$present"], isNot: ["keygrip", "Keygrip"] },
};

/** Fastify's plugins are given to `register` with their options. */
const plugin = (names: string[], rule: Rule): Rules => ({ "*#register": { ...rule, when: { from: "0", is: names } } });
const PLUGIN_HASH = arg("1.algorithm", { default: "sha256" });

export const cookies: Library = {
  id: "cookies",
  name: [
    "express-session",
    "cookie-parser",
    "cookie-session",
    "client-sessions",
    "csurf",
    "csrf-csrf",
    "Fastify's cookie and session plugins",
    "Hono",
    "React Router",
    "Remix",
  ],
  modules: {
    // The plugin's options choose the hash.
    "": { "*#{un,}signCookie": { algorithm: "hmac", arity: 1, needs: "fastify" } },
    "express-session": { "": SHA256 },
    "cookie-parser": { "": { ...SHA256, when: { from: "0", is: ["$present"] } }, "signedCookie{,s}": SHA256 },
    "cookie-session": { "": KEYGRIP },
    "client-sessions": {
      "": {
        algorithm: arg("0.encryptionAlgorithm", { default: "aes256" }),
        mode: "cbc",
        components: ["hmac", arg("0.signatureAlgorithm", { default: "sha256" })],
      },
    },
    "{csurf,csrf}": { "": { algorithm: "sha1" } },
    "csrf-csrf": { doubleCsrf: hmacOver(arg("0.hmacAlgorithm", { default: "sha256" })) },
    "@fastify/cookie": {
      ...plugin(["@fastify.cookie", "fastifyCookie"], {
        algorithm: arg("1.$written", { decoder: "ssh", map: { secret: { algorithm: "hmac" } } }),
        components: [PLUGIN_HASH],
        onlyIfKnown: true,
      }),
      "{Signer,signerFactory}": hmacOver(arg(1, { default: "sha256" })),
      "{,fastifyCookie.}{sign,unsign}": hmacOver(arg(2, { default: "sha256" })),
    },
    "@fastify/session": plugin(["@fastify.session", "fastifySession"], hmacOver(PLUGIN_HASH)),
    "@fastify/secure-session": plugin(["@fastify.secure-session", "fastifySecureSession"], NACL_SECRETBOX),
    "hono/cookie": { "{get,set}SignedCookie": SHA256 },
    "{react-router,@remix-run/{node,cloudflare}}": {
      createCookie: ifWritten(["secret"], ["1"], { ...SHA256, needs: "secrets" }),
      "create{,Cookie,Memory}SessionStorage": ifWritten(["secret"], ["0.cookie"], { ...SHA256, needs: "secrets" }),
    },
  },
};
