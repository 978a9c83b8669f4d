// What the parts of OpenSSL's API have in common.
import { on } from "../idioms";
import { arg, type Clause, type Rule } from "../schema";
import { expand } from "../table";

export const PADDINGS = {
  RSA_PKCS1_PADDING: "PKCS1",
  RSA_NO_PADDING: "NoPadding",
  RSA_PKCS1_OAEP_PADDING: "OAEP",
  RSA_PKCS1_PSS_PADDING: "PSS",
};
export const hash = (from: number | string): Clause => ({ components: arg(from, { decoder: "hash" }) });
export const present = (from: number | string): Clause => ({ when: { from: String(from), is: ["$present"] } });
export const rsaPadding = (from: number): Clause => ({ padding: arg(from, { map: PADDINGS }) });

const DIGEST_NAME = "1|1.1|1.0";
const SHAKE = ["EVP_shake256", "SHAKE256", "SHAKE-256"];
/** A helper that serves these too takes a table of digests, each of which is a finding where it is named. */
const COMMON = ["EVP_sha256", "SHA256", "sha256"];
export const ONLY_SHAKE = { from: DIGEST_NAME, is: SHAKE, isNot: COMMON };
const DIGEST_USES: Rule["then"] = {
  "EVP_DigestInit{,_ex,_ex2}": [
    on(1, { when: { from: DIGEST_NAME, is: ["$present"], isNot: SHAKE } }),
    on(1, { when: { from: DIGEST_NAME, is: COMMON } }),
  ],
  EVP_Digest: on(4),
};
export const digest = (algorithm: Clause["algorithm"], more?: Rule): Rule => ({
  algorithm,
  purpose: "hash",
  operation: "digest",
  then: DIGEST_USES,
  usedAloneBy: expand("EVP_Digest{,Init{,_ex,_ex2}}"),
  ...more,
});
export const mac = (algorithm: string, clause: Clause): Rule => ({ algorithm, operation: "tag", ...clause });
