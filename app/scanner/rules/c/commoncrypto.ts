import { bytesAt, named } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";

const KEY_BYTES = { kCCKeySizeAES128: 16, kCCKeySizeAES192: 24, kCCKeySizeAES256: 32 };
// The 128 in this name is the block size.
const algorithmAt = (from: number): Rule["algorithm"] => arg(from, { map: { kCCAlgorithmAES128: "AES" } });
const HASHES = ["SHA1", "SHA224", "SHA256", "SHA384", "SHA512", "MD5"];
const hashAt = (from: number, prefix: string): Rule["components"] =>
  arg(from, { map: Object.fromEntries(HASHES.map((name) => [prefix + name, name])) });
const cipher: Rule = {
  algorithm: algorithmAt(1),
  keySize: bytesAt(4, KEY_BYTES),
  operation: arg(0),
  purpose: "encryption",
};
const ECB = ["kCCOptionECBMode"];

/** Of `kSecKeyAlgorithmRSASignatureMessagePSSSHA256` and its like, only these words name algorithms. */
const withKey = (purpose: Rule["purpose"]): Rule => ({
  algorithm: arg(1, { strip: "^kSecKeyAlgorithm|Message|Digest|X962|RFC4754|(?<=ECIES|ECDH|OAEP).*" }),
  purpose,
});

const PROTOCOLS = {
  kSSLProtocol3: "SSLv3",
  kTLSProtocol1: "1.0",
  kTLSProtocol11: "1.1",
  kTLSProtocol12: "1.2",
  kTLSProtocol13: "1.3",
};

export const commonCrypto: Library = {
  id: "commoncrypto",
  name: ["CommonCrypto", "Apple Security"],
  modules: {
    "": {
      ...named("CC_<>{,_Init}", "MD2 MD4 MD5 SHA1 SHA224 SHA256 SHA384 SHA512", {
        operation: "digest",
        reference: true,
      }),
      "CCCrypt{,orCreate}": [
        { ...cipher, mode: "ecb", when: { from: "2", is: ECB } },
        {
          ...cipher,
          mode: arg(2, { map: { kCCOptionPKCS7Padding: "CBC", 0: "CBC" } }),
          when: { from: "2", is: ["$present"], isNot: ECB },
        },
      ],
      CCCryptorCreateWithMode: { ...cipher, algorithm: algorithmAt(2), mode: arg(1), keySize: bytesAt(6, KEY_BYTES) },
      CCHmac: { algorithm: "hmac", components: hashAt(0, "kCCHmacAlg"), operation: "tag" },
      CCHmacInit: { algorithm: "hmac", components: hashAt(1, "kCCHmacAlg"), operation: "tag" },
      CCKeyDerivationPBKDF: { algorithm: "pbkdf2", components: hashAt(5, "kCCPRFHmacAlg"), operation: "keyderive" },
      "CCSymmetricKey{Wrap,Unwrap}": { algorithm: "aes", mode: "kw", keySize: bytesAt(4, KEY_BYTES) },
      "{SecPKCS12Import,SecKeyCreateWithData}": KEY_LOAD,
      "SecKey{CreateRandomKey,GeneratePair}": { kind: "key", algorithm: "unknown", operation: "keygen" },
      "SecKey{Create,Verify}Signature": withKey("signature"),
      "SecKey{Create{En,De}cryptedData,CopyKeyExchangeResult}": withKey("key-establishment"),
      SecCertificateCreateWithData: CERTIFICATE_LOAD,
      "SSL{Create,New}Context": { algorithm: "tls" },
      SSLSetProtocolVersionMin: {
        algorithm: "tls",
        version: arg(1, { map: PROTOCOLS }),
      },
      "{CCRandomGenerateBytes,SecRandomCopyBytes}": RANDOM,
    },
  },
};
