import { arg, type Clause, type Read, type Rule } from "../schema";
import { expand } from "../table";

export const SLH_DSA_SETS = Object.fromEntries(
  expand("{sha2,shake}_{128,192,256}{s,f}").map((set) => [set, `slh-dsa-${set}`]),
);

export const KEY = { unit: "key" } as const;
export const TLS_CONTEXT: Rule = { algorithm: "tls" };
/** A switch, unless it is plainly off. */
export const tlsIfOn = (position: number): Rule => ({
  ...TLS_CONTEXT,
  when: { from: String(position), is: ["$present"], isNot: ["false"] },
});
/** The name is passed to `SSLContext.getInstance`. */
export const NAMED_PROTOCOL: Clause = { parameters: arg(0, { decoder: "tls-only-version" }) };

/** The versions, suites or groups that a connection may use. */
export const tlsList = (from: string | number, decoder: "tls-version" | "cipher-suite" | "tls-group"): Rule => ({
  algorithm: arg(from, { decoder, otherwise: "tls", split: "," }),
});

export const part = (clause: Clause): Rule => ({ ...clause, part: true });
export const jose = (from: number | string, options: Omit<Read, "from"> = {}): Read =>
  arg(from, { decoder: "jose", ...options });

/** A constant that is named after a JOSE algorithm. */
export const JOSE_CONSTANT: Rule = { algorithm: jose("$name"), reference: true };
export const JOSE_SIGNATURES = "{HS,RS,PS,ES}{256,384,512}";
export const JOSE_ENCRYPTIONS = "{A{128,192,256}GCM,A128CBC_HS256,A192CBC_HS384,A256CBC_HS512}";
export const JOSE_KEY_ALGORITHMS =
  "{RSA1_5,RSA_OAEP{,_256},A{128,192,256}{,GCM}KW,ECDH_ES{,_A128KW,_A192KW,_A256KW},PBES2_{HS256_A128,HS384_A192,HS512_A256}KW}";
