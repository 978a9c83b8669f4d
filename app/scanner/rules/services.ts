// What services and their SDKs fix for their callers, in every language.
import type { Operation } from "~/contracts/finding";
import { SIGN, VERIFY } from "./idioms";
import type { Rule, Rules, Settled } from "./schema";
import { KEY_LOAD, RANDOM } from "./shapes";

export const hmacWith = (hash: string, operation: Operation): Rule => ({
  algorithm: "hmac",
  components: [hash],
  operation,
});
/** The other party, or the application's settings, choose the algorithm. */
export const CHECK: Rule = { algorithm: "unknown", ...VERIFY };
export const ISSUE: Rule = { algorithm: "unknown", ...SIGN };
export const PASSWORD_HASH: Rule = { algorithm: "unknown", purpose: "kdf" };
/** RFC 2865 hides the password and authenticates each answer with MD5. */
export const RADIUS: Rule = { algorithm: "md5", note: "RADIUS" };
export const FERNET: Rule = { algorithm: "aes", keySize: 128, mode: "cbc", components: ["hmac", "sha256"] };
/** Service accounts, GitHub Apps and Google's ID tokens all sign in this way. */
export const RS256: Rule = { algorithm: "rsa", components: ["sha256"], padding: "pkcs1v15" };
/** FIDO U2F has one curve and one hash. */
export const U2F: Rule = { algorithm: "ecdsa", curve: "P-256", components: ["sha256"], ...VERIFY };
/** Every version of NTLM starts from the MD4 of the password. */
export const NTLM: Rule = { algorithm: "md4", purpose: "kdf", note: "NTLM" };
/** RFC 7616. Most servers still ask for MD5. */
export const HTTP_DIGEST: Rule = {
  algorithm: "unknown",
  purpose: "hash",
  note: "The server's challenge names the hash",
};
export const KERBEROS: Rule = { algorithm: "unknown", note: "The Kerberos realm chooses the encryption type" };
const scram = (hash: string): Settled => ({ algorithm: "pbkdf2", components: ["hmac", hash] });
export const SASL_MECHANISMS: Record<string, Settled> = {
  "CRAM-MD5": { algorithm: "hmac", components: ["md5"] },
  "DIGEST-MD5": { algorithm: "md5" },
  "SCRAM-SHA-1": scram("sha1"),
  "SCRAM-SHA-256": scram("sha256"),
  "SCRAM-SHA-512": scram("sha512"),
};
/** RFC 8291 encrypts each message to the browser's key. */
export const WEB_PUSH: Rule = { algorithm: "ecdh", curve: "P-256" };
/** S3 encrypts objects with AES-256, whoever holds the key. */
export const S3_ENCRYPTION: Rule = { algorithm: "aes", keySize: 256, purpose: "encryption", reference: true };

/** The same, where a request asks for it by an option. */
export const s3EncryptionBy = (from: string, needs: string): Rule => ({
  ...S3_ENCRYPTION,
  reference: false,
  when: { from, is: ["AES256", "aws:kms", "aws:kms:dsse"] },
  needs,
});

/** Google Cloud KMS's operations. The key's version holds the algorithm, so a call settles at most its family. */
const GOOGLE_KMS: Record<string, Rule> = {
  Encrypt: { algorithm: "unknown", purpose: "encryption", operation: "encrypt" },
  Decrypt: { algorithm: "unknown", purpose: "encryption", operation: "decrypt" },
  RawEncrypt: { algorithm: "aes", operation: "encrypt" },
  RawDecrypt: { algorithm: "aes", operation: "decrypt" },
  AsymmetricSign: { algorithm: "unknown", ...SIGN },
  AsymmetricDecrypt: { algorithm: "rsa", padding: "oaep", purpose: "key-establishment", operation: "decrypt" },
  MacSign: { algorithm: "hmac", operation: "tag" },
  MacVerify: { algorithm: "hmac", operation: "verify" },
  // The key may be for ML-KEM, X-Wing or a curve alone.
  Decapsulate: { algorithm: "unknown", purpose: "key-establishment", operation: "decapsulate" },
  GetPublicKey: KEY_LOAD,
  GenerateRandomBytes: RANDOM,
};

export const googleKmsCalls = (callee: (operation: string) => string): Rules =>
  Object.fromEntries(Object.entries(GOOGLE_KMS).map(([operation, rule]) => [callee(operation), rule]));
