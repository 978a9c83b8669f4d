import { arg, NAME, type Library, type Read, type Rule } from "../schema";
import { keyLoad, RANDOM } from "../shapes";

const signsWith = (fallback?: string): Rule["then"] => ({
  "{sign,verify}": { components: [arg("2|hashfunc", { default: fallback })] },
  sign_deterministic: { components: [arg("1|hashfunc", { default: fallback })] },
  "{sign_digest,sign_number,verify_digest}": {},
  sign_digest_deterministic: { components: [arg("1|hashfunc")] },
});

/** Where neither the key nor the call names a hash, data is hashed with SHA-1. */
function withHash(rule: Rule, hashAt: number): Rule[] {
  const hash = `${hashAt}|hashfunc`;
  const named: Rule = { ...rule, components: [arg(hash)], then: signsWith() };
  return [
    { ...named, when: { from: hash, is: ["$present"] } },
    { ...rule, then: signsWith("sha1"), when: { from: hash, is: ["$absent"] } },
  ];
}

const key = (curveAt: number, map?: Read["map"]): Rule => ({
  algorithm: "ecdsa",
  curve: arg(`${curveAt}|curve`, { default: "P-192", map }),
});

/** On an Edwards curve the scheme has a hash of its own. */
const keyOnAnyCurve = (curveAt: number, rule: Rule): Rule[] => [
  ...withHash({ ...key(curveAt, { Ed25519: null, Ed448: null }), ...rule }, 2),
  { ...key(curveAt), ...rule, when: { from: `${curveAt}|curve`, is: ["Ed25519", "Ed448"] } },
];

export const ecdsa: Library = {
  id: "ecdsa",
  name: "python-ecdsa",
  modules: {
    "ecdsa{,.keys}": {
      "SigningKey.generate": keyOnAnyCurve(0, { operation: "keygen" }),
      "{SigningKey.{from_string,from_secret_exponent},VerifyingKey.{from_string,from_public_point}}": keyOnAnyCurve(1, {
        kind: "key",
        operation: "load",
      }),
      "VerifyingKey.from_public_key_recovery{,_with_digest}": {
        ...key(2),
        components: [arg("3|hashfunc")],
        then: signsWith(),
      },
      "{SigningKey,VerifyingKey}.from_{pem,der}": withHash(keyLoad("ecdsa"), 1),
    },
    ecdsa: {
      "util.randrange": { ...RANDOM, arity: 1 },
      "ecdsa.{Public_key,Private_key}": keyLoad("ecdsa"),
      "{,keys.}{SigningKey#sign_{digest,number},VerifyingKey#verify_digest}": { algorithm: "ecdsa", operation: NAME },
      "*#{sign,verify,sign{,_digest}_deterministic}": {
        algorithm: "ecdsa",
        components: [arg("hashfunc")],
        when: { from: "hashfunc", is: ["$present"] },
        operation: NAME,
      },
    },
    "ecdsa{,.ecdh}": { ECDH: { algorithm: "ecdh", curve: arg("0|curve"), then: { set_curve: { curve: arg(0) } } } },
  },
};
