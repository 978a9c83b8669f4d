// Calls into a library without rules that say what they do, and leave the algorithm to it.
import { DECRYPT, ENCRYPT, SIGN, VERIFY } from "./idioms";
import type { Rule } from "./schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "./shapes";
import { expand } from "./table";
import { HTTP_DIGEST } from "./services";

/** Each is in lower case, with a dash between words. A constructor is named `new`. */
interface Call {
  name: string;
  /** The type or package just before the name. */
  owner: string;
  /** All that is before the name. */
  context: string;
  argumentCount: number;
}

interface Task {
  name: RegExp;
  owner?: RegExp;
  context?: RegExp;
  arity?: [min: number, max: number];
  rule: Rule;
}

/** A quick test, which every call of a parsed file must take. */
export const MAY_NAME_TASK =
  /digest_?auth|jw[ts]|[th]otp|(private|public|signing|verifying|secret)_?key|passw|signature|cert|pem|tls|ssl|_token$|(create|generate|validate)token/i;

/** A file that has one of these words, or of these pairs, is parsed. */
export const TASK_WORDS = expand(
  "{sign.{crypto,jwt,signer},verify.{jwt,signature},{t,h}otp,from_pem,from_der,{Signing,Secret}Key.generate,{hash,verify}{,_}password,{verify,validate}{,_}signature,{load,parse,read}{PrivateKey,_private_key},NewTLSConfig,GeneratePrivateKey,TlsConfig.builder}",
);

const UNKNOWN = { algorithm: "unknown" };
const KEY_GENERATION: Rule = { ...KEY_LOAD, operation: "keygen" };
const SOME: Task["arity"] = [1, Infinity];
const CIPHERS = /crypt|cipher|pgp|gpg|jwe|kms|vault|secur|\b(aead|envelope|key(ring|set)?|rsa|sm2)\b/;
const SIGNERS =
  /crypto|\b(jw[ts]|ecc\b|secp|rsa\b|ecdsa|ed25519|sm2)|signature|signing|signer|pgp|gpg|dkim|saml|xmldsig|(private|public|verifying)-key|key-?pair/;
const SIGNED = "(-(async|message|data|bytes|file|hash|detached|request|token|jwt|transaction|(\\w+-)?sig(nature)?))?$";
const TOKENS = /\b(jwt|jws|paseto)\b/;
const SECRET_KEY = /\b((private|signing|secret)-key|key-?pair)$/;
const KEY = /\b((private|public|signing|verifying|secret)-key|key-?pair)$/;
const ENCODED = /^(from|parse|load|read|import)-(\w+-)?(pem|der|file|pkcs\d+|spki|private-key)\b/;

/** The first that fits a call describes it. */
const TASKS: Task[] = [
  { name: /^encrypt\b/, context: CIPHERS, arity: SOME, rule: { ...UNKNOWN, ...ENCRYPT } },
  { name: /^decrypt\b/, context: CIPHERS, arity: SOME, rule: { ...UNKNOWN, ...DECRYPT } },
  { name: new RegExp(`^sign${SIGNED}`), context: SIGNERS, rule: { ...UNKNOWN, ...SIGN } },
  { name: new RegExp(`^verify${SIGNED}`), context: SIGNERS, rule: { ...UNKNOWN, ...VERIFY } },
  { name: /^(verify|validate)-(\w+-)?signature(-async)?$/, arity: [2, Infinity], rule: { ...UNKNOWN, ...VERIFY } },
  { name: /^(create|generate|issue)-(jwt|token)(-async)?$/, owner: TOKENS, rule: { ...UNKNOWN, ...SIGN } },
  { name: /^validate-(jwt|token)(-async)?$/, owner: TOKENS, rule: { ...UNKNOWN, ...VERIFY } },
  {
    name: /^new$/,
    owner: /\bjw[ts]-(provider|signer|verifier|encoder|authenticator)$/,
    arity: SOME,
    rule: { ...UNKNOWN, purpose: "signature" },
  },
  {
    name: /^new$/,
    owner: /\bdigest-auth(enticator|entication)?(-(provider|handler|interceptor))?$/,
    arity: SOME,
    rule: HTTP_DIGEST,
  },
  {
    name: /^(generate|create)-signature$/,
    context: /pay|crypt|secur|webhook/,
    arity: SOME,
    rule: { ...UNKNOWN, operation: "sign" },
  },
  { name: /^new-jw[ts]-(signer|verifier)$/, rule: { ...UNKNOWN, purpose: "signature" } },
  {
    name: /^(hash-password|verify-(hashed-)?password(-hash)?)$/,
    context: /crypt|hash|argon|passw|secur/,
    arity: SOME,
    rule: { ...UNKNOWN, purpose: "kdf" },
  },
  {
    name: /^(generate|validate|verify|check)(-(code|token|[th]?otp))?$/,
    owner: /\b[th]otp$/,
    rule: { algorithm: "hmac" },
  },
  { name: /^(generate|create|gen)-(\w+-)?(key-?pair|private-key)$/, rule: KEY_GENERATION },
  { name: /^(generate|random)$/, owner: SECRET_KEY, rule: KEY_GENERATION },
  { name: ENCODED, owner: KEY, arity: SOME, rule: KEY_LOAD },
  { name: /^(load|parse|read)-(\w+-)?private-key(-(from|with)-\w+)?$/, arity: SOME, rule: KEY_LOAD },
  {
    name: /^(load|parse|read)-(\w+-)?public-key(-from-\w+)?$/,
    context: /crypt|pem|ssh|cert/,
    arity: SOME,
    rule: KEY_LOAD,
  },
  { name: ENCODED, owner: /\b(certificate|x509)$/, arity: SOME, rule: CERTIFICATE_LOAD },
  { name: /^(load|parse|read)-(\w+-)?certificates?(-(chain|from-\w+))?$/, arity: SOME, rule: CERTIFICATE_LOAD },
  // With an argument, it may only wrap a context that is a finding already.
  {
    name: /^builder$/,
    owner: /\b(tls|ssl)-(config|connector|acceptor|context|factory)$/,
    arity: [0, 0],
    rule: { algorithm: "tls" },
  },
  { name: /^new-(client-|server-)?tls-config$/, rule: { algorithm: "tls" } },
];

export function ruleByTask(call: Call): Rule | undefined {
  return TASKS.find(
    ({ name, owner, context, arity: [min, max] = [0, Infinity] }) =>
      name.test(call.name) &&
      owner?.test(call.owner) !== false &&
      context?.test(call.context) !== false &&
      call.argumentCount >= min &&
      call.argumentCount <= max,
  )?.rule;
}
