import { arg, type Library, type Read, type Rule, type Rules } from "../schema";
import { CHACHA20_POLY1305, jose, KEY_LOAD, randomBytes, sizeOfKey } from "../shapes";

const ecdsa = (curve: string, hash: string): Rule => ({ algorithm: "ecdsa", curve, components: [hash] });
const bySize = (names: (bits: string) => string, rule: Rule): Rules => ({
  [names("128")]: { ...rule, keySize: 128 },
  [names("256")]: { ...rule, keySize: 256 },
});
const rsa = (keySize: number, hash: string, padding: string): Rule => ({
  algorithm: "rsa",
  keySize,
  components: [hash],
  padding,
  purpose: "signature",
});

const JWT_RSA: Rules = Object.fromEntries(
  ["RS", "PS"].flatMap((scheme) =>
    (
      [
        [256, 2048],
        [256, 3072],
        [384, 3072],
        [512, 4096],
      ] as const
    ).map(([hash, bits]) => [
      `jwt.{,Raw}${scheme}${hash}_${bits}_F4_Key_Template`,
      rsa(bits, `sha${hash}`, scheme === "PS" ? "pss" : "pkcs1v15"),
    ]),
  ),
);

const bytes = (from: number | string): Read => arg(from, { unit: "bytes" });
const hash = (from: number | string): Read[] => [arg(from, { decoder: "hash" })];
const aes = (mode: string, keySize: Read): Rule => ({ algorithm: "aes", mode, keySize });
const HPKE_KEMS = {
  ...Object.fromEntries(
    [256, 384, 521].map((bits) => [`DHKEM_P${bits}_HKDF_SHA${Math.min(bits, 512)}`, `ECDH-P${bits}`]),
  ),
  DHKEM_X25519_HKDF_SHA256: "X25519",
};
const signer = { purpose: "signature" } as const;

/** Each kind of key has a package whose `NewParameters` takes the place of a template. */
const PARAMETERS: Rules = {
  "aead.aesgcm.NewParameters": aes("gcm", bytes("0.KeySizeInBytes")),
  "aead.aesgcmsiv.NewParameters": aes("gcm-siv", bytes(0)),
  "aead.xaesgcm.NewParameters": { algorithm: "aes", mode: "gcm", keySize: 256 },
  "aead.aesctrhmac.NewParameters": {
    ...aes("ctr", bytes("0.AESKeySizeInBytes")),
    components: ["hmac", ...hash("0.HashType")],
  },
  "aead.{,x}chacha20poly1305.NewParameters": CHACHA20_POLY1305,
  "daead.aessiv.NewParameters": {
    algorithm: "aes",
    mode: "siv",
    keySize: arg(0, { unit: "bytes", map: { 32: 16, 48: 24, 64: 32 } }),
  },
  "streamingaead.aesgcmhkdf.NewParameters": aes("gcm", bytes("0.DerivedKeySizeInBytes")),
  "streamingaead.aesctrhmac.NewParameters": aes("ctr", bytes("0.DerivedKeySizeInBytes")),
  "mac.hmac.NewParameters": { algorithm: "hmac", components: hash("0.HashType") },
  "prf.hmacprf.NewParameters": { algorithm: "hmac", components: hash(1) },
  "prf.hkdfprf.NewParameters": { algorithm: "hkdf", components: hash(1) },
  "mac.aescmac.NewParameters": { algorithm: "cmac", components: ["aes"], keySize: bytes("0.KeySizeInBytes") },
  "prf.aescmacprf.NewParameters": { algorithm: "cmac", components: ["aes"], keySize: bytes(0) },
  "hybrid.hpke.NewParameters": { algorithm: arg("0.KEMID", { map: HPKE_KEMS }), purpose: "key-establishment" },
  "hybrid.ecies.NewParameters": { algorithm: "ecdh", parameters: arg("0.CurveType"), components: hash("0.HashType") },
  "signature.ecdsa.NewParameters": { algorithm: "ecdsa", curve: arg(0), components: hash(1) },
  "signature.ed25519.NewParameters": { algorithm: "ed25519" },
  "signature.rsassapkcs1.NewParameters": {
    algorithm: "rsa",
    padding: "pkcs1v15",
    keySize: arg(0),
    components: hash(1),
    ...signer,
  },
  "signature.rsassapss.NewParameters": {
    algorithm: "rsa",
    padding: "pss",
    keySize: arg("0.ModulusSizeBits"),
    components: hash("0.SigHashType"),
    ...signer,
  },
  "signature.compositemldsa.NewParameters": { algorithm: "ml-dsa", parameters: arg(1), components: [arg(0)] },
  "jwt.jwtmldsa.NewParameters": { algorithm: "ml-dsa", parameters: arg(1) },
  "jwt.jwtecdsa.NewParameters": { algorithm: jose(1) },
  "jwt.jwthmac.NewParameters": { algorithm: jose(2) },
  "jwt.jwtrsassa{pkcs1,pss}.NewParameters": { algorithm: jose("0.Algorithm"), keySize: arg("0.ModulusSizeInBits") },
};

const SUBTLE: Rules = {
  "daead.subtle.NewAESSIV": { algorithm: "aes", mode: "siv", keySize: 256 },
  "kwp.subtle.NewKWP": aes("kwp", sizeOfKey(0)),
  "{mac.subtle.NewHMAC,prf.subtle.NewHMACPRF}": { algorithm: "hmac", components: hash(0) },
  "prf.subtle.NewHKDFPRF": { algorithm: "hkdf", components: hash(0) },
  "{mac.subtle.NewAESCMAC,prf.subtle.NewAESCMACPRF}": { algorithm: "cmac", components: ["aes"], keySize: sizeOfKey(0) },
  "streamingaead.subtle.NewAESGCMHKDF": aes("gcm", bytes(2)),
  "streamingaead.subtle.NewAESCTRHMAC": aes("ctr", bytes(2)),
  "hybrid.subtle.NewECIESAEADHKDFHybrid{En,De}crypt": { algorithm: "ecdh", components: hash(2) },
  "signature.subtle.NewECDSA{Signer,Verifier}": {
    algorithm: "ecdsa",
    curve: arg(1, { strip: "^NIST_" }),
    components: hash(0),
  },
  "signature.subtle.NewECDSA{SignerFromPrivate,VerifierFromPublic}Key": { algorithm: "ecdsa", components: hash(0) },
  "signature.subtle.NewED25519{Signer{,FromPrivateKey},Verifier{,FromPublicKey}}": { algorithm: "ed25519" },
};

export const tink: Library = {
  id: "tink",
  name: "Tink",
  modules: {
    "github.com/{tink-crypto/tink-go,google/tink/go}": {
      ...bySize((bits) => `aead.AES${bits}GCMKeyTemplate`, {
        algorithm: "aes",
        mode: "gcm",
      }),
      ...bySize((bits) => `aead.AES${bits}GCMSIV{,NoPrefix}KeyTemplate`, { algorithm: "aes", mode: "gcm-siv" }),
      ...bySize(
        (bits) => `{aead.AES${bits}CTRHMACSHA256,streamingaead.AES${bits}CTRHMACSHA256Segment{4KB,1MB}}KeyTemplate`,
        {
          algorithm: "aes",
          mode: "ctr",
          components: ["hmac", "sha256"],
        },
      ),
      ...bySize((bits) => `streamingaead.AES${bits}GCMHKDF{4KB,1MB}KeyTemplate`, {
        algorithm: "aes",
        mode: "gcm",
        components: ["hkdf", "sha256"],
      }),
      "aead.{AES256GCMNoPrefix,XAES256GCM{192,160}BitNonce{,NoPrefix}}KeyTemplate": {
        algorithm: "aes",
        keySize: 256,
        mode: "gcm",
      },
      "aead.{,X}ChaCha20Poly1305KeyTemplate": CHACHA20_POLY1305,
      "daead.AESSIVKeyTemplate": { algorithm: "aes", keySize: 256, mode: "siv" },

      "{mac.HMACSHA256Tag{128,256},prf.HMACSHA256PRF}KeyTemplate": { algorithm: "hmac", components: ["sha256"] },
      "{mac.HMACSHA512Tag{256,512},prf.HMACSHA512PRF}KeyTemplate": { algorithm: "hmac", components: ["sha512"] },
      "{mac.AESCMACTag128,prf.AESCMACPRF}KeyTemplate": { algorithm: "cmac", components: ["aes"], keySize: 256 },
      "prf.HKDFSHA256PRFKeyTemplate": { algorithm: "hkdf", components: ["sha256"] },

      "hybrid.ECIESHKDFAES128{GCM,CTRHMACSHA256}KeyTemplate": {
        algorithm: "ecdh",
        curve: "P-256",
        components: ["hkdf", "sha256", "aes"],
      },
      "hybrid.DHKEM_P256_HKDF_SHA256_HKDF_SHA256_AES_{128,256}_GCM{,_Raw}_Key_Template": {
        algorithm: "ecdh",
        curve: "P-256",
        components: ["hkdf", "sha256", "aes"],
      },
      "hybrid.DHKEM_X25519_HKDF_SHA256_HKDF_SHA256_AES_{128,256}_GCM{,_Raw}_Key_Template": {
        algorithm: "x25519",
        components: ["hkdf", "sha256", "aes"],
      },
      "hybrid.DHKEM_X25519_HKDF_SHA256_HKDF_SHA256_CHACHA20_POLY1305{,_Raw}_Key_Template": {
        algorithm: "x25519",
        components: ["hkdf", "sha256", "chacha20", "poly1305"],
      },

      "signature.ECDSAP256{Key,KeyWithoutPrefix,RawKey}Template": ecdsa("P-256", "sha256"),
      "signature.ECDSAP384SHA384Key{,WithoutPrefix}Template": ecdsa("P-384", "sha384"),
      "signature.ECDSAP384{,SHA512}Key{,WithoutPrefix}Template": ecdsa("P-384", "sha512"),
      "signature.ECDSAP521Key{,WithoutPrefix}Template": ecdsa("P-521", "sha512"),
      "signature.ED25519Key{,WithoutPrefix}Template": { algorithm: "ed25519" },
      "signature.RSA_SSA_PKCS1_3072_SHA256_F4{,_RAW}_Key_Template": rsa(3072, "sha256", "pkcs1v15"),
      "signature.RSA_SSA_PKCS1_4096_SHA512_F4{,_RAW}_Key_Template": rsa(4096, "sha512", "pkcs1v15"),
      "signature.RSA_SSA_PSS_3072_SHA256_32_F4{,_Raw}_Key_Template": rsa(3072, "sha256", "pss"),
      "signature.RSA_SSA_PSS_4096_SHA512_64_F4{,_Raw}_Key_Template": rsa(4096, "sha512", "pss"),
      "signature.mldsa.NewParameters": { algorithm: "ml-dsa", parameters: arg(0) },
      "signature.slhdsa.NewParameters": { algorithm: "slh-dsa" },

      "jwt.{,Raw}{HS,ES}{256,384,512}Template": {
        algorithm: jose("$name", {
          map: Object.fromEntries(
            ["HS", "ES"].flatMap((scheme) =>
              [256, 384, 512].flatMap((bits) =>
                ["", "Raw"].map((raw) => [`${raw}${scheme}${bits}Template`, scheme + bits]),
              ),
            ),
          ),
        }),
      },
      "aead.subtle.NewAESGCM": { algorithm: "aes", mode: "gcm", keySize: sizeOfKey(0) },
      "aead.subtle.NewAESGCMSIV": { algorithm: "aes", mode: "gcm-siv", keySize: sizeOfKey(0) },
      "aead.subtle.New{,X}ChaCha20Poly1305": CHACHA20_POLY1305,
      "aead.subtle.NewAESCTR": { algorithm: "aes", mode: "ctr", keySize: sizeOfKey(0) },
      "subtle.{GeneratePrivateKey,ComputeSharedSecret}X25519": { algorithm: "x25519" },
      "subtle.GetHashFunc": { algorithm: arg(0), purpose: "hash" },
      "subtle.ComputeHKDF": { algorithm: "hkdf", components: [arg(0)] },
      "subtle.random.GetRandomBytes": randomBytes(arg(0)),
      "keyset.NewHandle": { algorithm: arg(0, { keep: true }), kind: "key", operation: "keygen", onlyIfUnknown: true },
      ...JWT_RSA,
      ...PARAMETERS,
      ...SUBTLE,
      "{keyset.{Read,ReadWithContext,ReadWithNoSecrets,ReadWithAssociatedData},insecurecleartextkeyset.Read}": KEY_LOAD,
    },
  },
};
