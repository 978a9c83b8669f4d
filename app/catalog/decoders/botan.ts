import type { Crypto } from "~/contracts/finding";
import { decodeAlgorithm } from "./algorithm";

/** Botan's specifications: `AES-256/GCM(16)`, `HMAC(SHA-256)`, `CTR-BE(AES-128)`, `EMSA4(SHA-384)`, `modp/ietf/2048`. */
export function decodeBotan(text: string): Crypto[] {
  // SHAKE256 is no stronger than its output is long.
  const outputBits = Number(/^SHAKE-256\((\d+)\)$/.exec(text)?.[1]);
  if (outputBits < 256) return [{ algorithm: "shake", parameterSet: `256-${outputBits}` }];
  const name = text
    .replace(/^(?:EMSA\w*|EME\w*|PKCS1v15|PSSR?|OAEP)\(([^,)]+).*/, "$1")
    .replace(/(GCM|CCM|OCB|EAX|CFB|ChaCha|RC4)\([\d,]+\)|(CTR)-BE/, "$1$2")
    .replace(/\/(ietf|jce|botan|srp)\//, "-")
    .replace(/\/(PKCS7|NoPadding|OneAndZeros|X9\.23|CTS)$/, "")
    .replace(/^(HKDF|Bcrypt)-(?:Expand|Extract|PBKDF)/, "$1")
    .replace("SHA-160", "SHA-1");
  return decodeAlgorithm(name);
}
