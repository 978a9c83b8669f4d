import { hmacOver } from "../client-options";
import { VERIFY } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CHECK, PASSWORD_HASH } from "../services";
import { jose } from "../shapes";
import { IRON } from "./sessions";

const SHA256 = hmacOver("sha256");
const hapiScheme = (name: string, rule: Rule): Rule => ({ ...rule, when: { from: "1", is: [name] } });

export const frameworks: Library = {
  id: "frameworks",
  name: ["Auth.js", "Better Auth", "Koa", "hapi", "h3", "AdonisJS", "lusca", "Auth0 for Next.js"],
  modules: {
    // Sessions are encrypted tokens, signed ones or rows of a database, by version and by the adapter.
    "next-auth": { "{,next,NextAuth}": { algorithm: "unknown" } },
    "@auth/{sveltekit,express}": { "{SvelteKit,Express}Auth": { algorithm: "unknown" } },
    "@auth0/nextjs-auth0/server": { Auth0Client: { algorithm: "aes", keySize: 256, mode: "gcm" } },
    "better-auth{,/minimal}": {
      // The application may put its own function in scrypt's place.
      "betterAuth#$context.password.{hash,verify}": PASSWORD_HASH,
      betterAuth: [
        SHA256,
        {
          algorithm: "scrypt",
          when: { from: "0.emailAndPassword.enabled", is: [true] },
          unlessFileHas: /\bhash\s?[:(]/,
        },
      ],
    },
    "better-auth/plugins{,/jwt,/two-factor}": {
      jwt: { algorithm: jose("0.jwks.keyPairConfig.alg", { default: "EdDSA" }), purpose: "signature" },
      twoFactor: hmacOver("sha1"),
    },
    "{@better-auth,better-auth/plugins}/passkey": { passkey: CHECK },
    // A Keygrip in place of the list names its own hash.
    koa: {
      "#keys": { ...hmacOver("sha1"), arity: 1, when: { from: "0", is: ["$present"], isNot: ["keygrip", "Keygrip"] } },
    },
    cookies: {
      "": {
        ...hmacOver("sha1"),
        when: { from: "2.keys", is: ["$present"], isNot: ["keygrip", "Keygrip"] },
        needs: "keys",
      },
    },
    "@hapi/cookie": { "*#strategy": hapiScheme("cookie", IRON) },
    "hapi-auth-jwt2": {
      "*#strategy": hapiScheme("jwt", { algorithm: jose("2.verifyOptions.algorithms"), ...VERIFY }),
    },
    h3: { "{use,get,update,seal,unseal}Session": IRON },
    lusca: { csrf: { algorithm: "sha1" } },
    "@adonisjs/core/services/hash": { "{make,verify,use}": PASSWORD_HASH },
    "@adonisjs/core/hash": { "drivers.{scrypt,bcrypt,argon2}": { algorithm: arg("$name") } },
  },
};
