import { AGREE, blake2Length, bytesAt, choices, DECRYPT, ENCRYPT, loads, named, on, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, outputLength, RANDOM } from "../shapes";

const AES_BYTES = { AES_128_KEY_SIZE: 16, AES_192_KEY_SIZE: 24, AES_256_KEY_SIZE: 32, AES_BLOCK_SIZE: 16 };
const HASHES =
  "Md2 Md4 Md5 Sha Sha224 Sha256 Sha384 Sha512 Sha512_{224,256} Sha3_{224,256,384,512} Shake128 RipeMd Sm3";
const AES_MODES = Object.fromEntries(
  ["Ecb", "Cbc", "Ctr", "Cfb", "Ofb"].map((mode) => [`wc_Aes${mode}{En,De}crypt`, on(0, { mode: mode.toLowerCase() })]),
);
const aes = (mode?: string): Rule => ({ algorithm: "aes", mode, keySize: bytesAt(2, AES_BYTES), handle: 0 });
const kdf = (algorithm: string, from: number): Rule => ({ algorithm, components: arg(from), operation: "keyderive" });
const SHAKE: Rule = { algorithm: "shake", parameterSet: "256", operation: "digest" };
const PADDINGS = { WC_RSA_OAEP_PAD: "OAEP", WC_RSA_PKCSV15_PAD: "PKCS1", WC_RSA_NO_PAD: "NoPadding" };
const LEVELS = { WC_ML_DSA_44: "44", WC_ML_DSA_65: "65", WC_ML_DSA_87: "87", 2: "44", 3: "65", 5: "87" };
const mlDsa: Rule = {
  algorithm: "ml-dsa",
  handle: 0,
  then: { "{wc_MlDsaKey_SetParams,wc_dilithium_set_level}": on(0, { parameterSet: arg(1, { map: LEVELS }) }) },
};

export const wolfssl: Library = {
  id: "wolfssl",
  name: "wolfSSL",
  modules: {
    "": {
      ...named("wc_{Init<>{,_ex},<>Hash}", HASHES, { operation: "digest" }),
      wc_Shake256Hash: { ...SHAKE, parameters: outputLength(3) },
      wc_InitShake256: { ...SHAKE, handle: 0, then: { wc_Shake256_Final: on(0, { parameters: outputLength(2) }) } },
      wc_InitBlake2b: { algorithm: "blake2", parameters: blake2Length("b", 1), operation: "digest" },
      wc_InitBlake2s: { algorithm: "blake2", parameters: blake2Length("s", 1), operation: "digest" },
      wc_Hash: { algorithm: arg(0), purpose: "hash", operation: "digest" },
      "wc_HashInit{,_ex}": { algorithm: arg(1), purpose: "hash", operation: "digest" },
      "wc_HmacSetKey{,_ex}": { algorithm: "hmac", components: arg(1), operation: "tag" },
      "wc_InitCmac{,_ex}": { algorithm: "cmac", components: ["aes"], keySize: bytesAt(2, AES_BYTES), operation: "tag" },
      "wc_AesCmac{Generate,Verify}": { algorithm: "cmac", components: ["aes"], keySize: bytesAt(5, AES_BYTES) },
      "wc_Gmac{,SetKey,Verify}": { algorithm: "gmac", components: ["aes"] },
      wc_InitBlake2b_WithKey: { algorithm: "blake2", parameters: blake2Length("b", 1) },
      wc_InitBlake2s_WithKey: { algorithm: "blake2", parameters: blake2Length("s", 1) },
      wc_SipHash: { algorithm: "siphash" },
      "wc_PKCS12_PBKDF{,_ex}": { algorithm: "unknown", components: arg(7), purpose: "kdf" },
      "wc_SrpInit{,_ex}": { algorithm: "srp" },
      wc_Poly1305SetKey: { algorithm: "poly1305" },
      "wc_HKDF{,_Extract,_Expand}{,_ex}": kdf("hkdf", 0),
      "wc_PBKDF2{,_ex}": kdf("pbkdf2", 7),
      wc_PBKDF1: kdf("pbkdf1", 7),
      wc_PBKDF1_ex: kdf("pbkdf1", 9),
      wc_KDA_KDF_onestep: kdf("concat-kdf", 5),
      "wc_Tls13_HKDF_Extract{,_ex}": kdf("hkdf", 5),
      wc_X963_KDF: kdf("x963-kdf", 0),
      "wolfSSL_EVP_{md4,md5,sha1,sha224,sha256,sha384,sha512,aes_*,des_*,rc4,chacha20,chacha20_poly1305}": {
        algorithm: NAME,
      },
      wc_scrypt: { algorithm: "scrypt" },
      "wc_RNG_Generate{Block,Byte}": RANDOM,

      "wc_AesSetKey{,Direct}": { ...aes(), then: { ...AES_MODES, "wc_Aes{En,De}cryptDirect": on(0, { mode: "ecb" }) } },
      wc_AesGcmSetKey: { ...aes("gcm"), then: { "wc_AesGcm{En,De}crypt": on(0) } },
      "wc_AesGcm{,Encrypt,Decrypt}Init": { ...aes("gcm"), when: { from: "1", is: ["$present"] } },
      wc_AesCtrSetKey: aes("ctr"),
      wc_AesEaxInit: aes("eax"),
      "wc_AesEax{En,De}cryptAuth": { algorithm: "aes", mode: "eax", keySize: bytesAt(1, AES_BYTES) },
      wc_AesCcmSetKey: aes("ccm"),
      "wc_AesKey{,Un}Wrap": { algorithm: "aes", mode: "kw", keySize: bytesAt(1, AES_BYTES) },
      "wc_AesSiv{En,De}crypt": { algorithm: "aes", mode: "siv" },
      "wc_AesCbc{En,De}cryptWithKey": { algorithm: "aes", mode: "cbc", keySize: bytesAt(4, AES_BYTES) },
      ...named("wc_<>{En,De}cryptWithKey", "Des_Cbc Des3_Cbc"),
      wc_AesXtsSetKey: { algorithm: "aes", mode: "xts" },
      ...named("wc_<>{En,De}crypt", "AesEcb AesCbc AesGcm Des3_Ecb Des3_Cbc Des_Ecb Des_Cbc Rc2Ecb"),
      wc_Des3_SetKey: { algorithm: "3des", handle: 0, then: { "wc_Des3_Cbc{En,De}crypt": on(0, { mode: "cbc" }) } },
      wc_Des_SetKey: { algorithm: "des", handle: 0, then: { "wc_Des_Cbc{En,De}crypt": on(0, { mode: "cbc" }) } },
      ...named("wc_<>SetKey", "Arc4 Rc2 Camellia Sm4", { keySize: bytesAt(2) }),
      "wc_{,X}Chacha_SetKey": { algorithm: "chacha20", keySize: bytesAt(2) },
      ...named("wc_<>_{Encrypt,Decrypt,Init}", "ChaCha20Poly1305 XChaCha20Poly1305", { operation: NAME }),

      wc_MakeRsaKey: { algorithm: "rsa", keySize: arg(1), operation: "keygen" },
      "wc_Rsa{Private,Public}KeyDecode{,Raw}": loads("rsa"),
      wc_RsaPublicEncrypt: { algorithm: "rsa", padding: "pkcs1v15", ...ENCRYPT },
      wc_RsaPublicEncrypt_ex: { algorithm: "rsa", padding: arg(6, { map: PADDINGS }), ...ENCRYPT },
      "wc_RsaPrivateDecrypt{,Inline}": { algorithm: "rsa", padding: "pkcs1v15", ...DECRYPT },
      wc_RsaPrivateDecrypt_ex: { algorithm: "rsa", padding: arg(5, { map: PADDINGS }), ...DECRYPT },
      wc_RsaPrivateDecryptInline_ex: { algorithm: "rsa", padding: arg(4, { map: PADDINGS }), ...DECRYPT },
      "wc_RsaPSS_VerifyInline{,_ex}": { algorithm: "rsa", padding: "pss", components: arg(3), ...VERIFY },
      wc_RsaPSS_VerifyCheck: { algorithm: "rsa", padding: "pss", components: arg(6), ...VERIFY },
      "wc_SignCert{,_ex}": { kind: "certificate", algorithm: arg(1, { strip: "^CTC_|w" }), ...SIGN },
      wc_InitDecodedCert: CERTIFICATE_LOAD,
      ...named("wc_<>{Private,Public}KeyDecode", "Dsa Ed25519 Ed448 Curve25519 Curve448", {
        kind: "key",
        operation: "load",
      }),
      wc_RsaSSL_Sign: { algorithm: "rsa", padding: "pkcs1v15", ...SIGN },
      "wc_RsaSSL_Verify{,Inline,_ex,_ex2}": { algorithm: "rsa", padding: "pkcs1v15", ...VERIFY },
      "wc_RsaPSS_{Sign,Verify}{,_ex}": {
        algorithm: "rsa",
        padding: "pss",
        components: arg(4),
        purpose: "signature",
        operation: NAME,
      },
      "wc_Signature{Generate,Verify}{,Hash}{,_ex}": {
        algorithm: arg(1, {
          map: { WC_SIGNATURE_TYPE_ECC: "ECDSA", WC_SIGNATURE_TYPE_RSA: "RSA", WC_SIGNATURE_TYPE_RSA_W_ENC: "RSA" },
        }),
        components: arg(0),
        purpose: "signature",
      },
      wc_ecc_make_key: {
        algorithm: "ec",
        keySize: arg(1, { unit: "bytes", map: { 66: { keySize: 521 } } }),
        operation: "keygen",
      },
      "wc_ecc_make_key_ex{,2}": { algorithm: "ec", curve: arg(3), operation: "keygen" },
      "wc_{Ecc{Private,Public}KeyDecode,ecc_import_{x963,x963_ex,raw,private_key}}": loads("ec"),
      "wc_ecc_{sign,verify}_hash{,_ex}": { algorithm: "ecdsa", operation: NAME },
      "wc_ecc_shared_secret{,_ex}": { algorithm: "ecdh", ...AGREE },
      ...named("wc_<>_make_key", "ed25519 ed448 curve25519 curve448", { operation: "keygen" }),
      ...named("wc_<>_{sign,verify}_msg{,_ex}", "ed25519{,ph,ctx} ed448{,ph}", { operation: NAME }),
      ...named("wc_<>_shared_secret{,_ex}", "curve25519 curve448", AGREE),
      wc_DhGenerateParams: { algorithm: "dh", keySize: arg(1), operation: "keygen" },
      "wc_Dh{GenerateKeyPair,Agree}": { algorithm: "dh" },
      wc_MakeDsaParameters: { algorithm: "dsa", keySize: arg(1), operation: "keygen" },
      "wc_Dsa{Sign,Verify}{,_ex}": { algorithm: "dsa", operation: NAME },

      wc_MlKemKey_Init: { algorithm: "ml-kem", parameters: arg(1) },
      "wc_{MlKemKey_New,KyberKey_Init}": { algorithm: "ml-kem", parameters: arg(0) },
      "wc_{MlDsaKey_Init,dilithium_init{,_ex}}": mlDsa,
      wc_falcon_init: { algorithm: "fn-dsa", note: "Falcon is pre-standard" },
      wc_sphincs_init: { algorithm: "slh-dsa", note: "SPHINCS+ is pre-standard" },
      wc_SlhDsaKey_Init: { algorithm: "slh-dsa" },
      ...named("wc_<>Key_Init", "Lms Xmss"),

      wolfSSL_CTX_new: {
        algorithm: "tls",
        parameters: arg(0, { decoder: "tls-only-version" }),
        then: {
          "wolfSSL_CTX_{SetMinVersion,set_min_proto_version}": on(0, { version: arg(1) }),
          wolfSSL_CTX_set_max_proto_version: on(0, { maxVersion: arg(1) }),
        },
      },
      "wolfSSL_{CTX_,}{SetMinVersion,set_min_proto_version}": { algorithm: "tls", version: arg(1) },
      "wolfSSL_{CTX_,}set_max_proto_version": { algorithm: "tls", maxVersion: arg(1) },
      "wolfSSL_{CTX_,}SetTmpDH{,_file,_buffer}": loads("dh"),
      wc_MakeSelfCert: { kind: "certificate", algorithm: "rsa", ...SIGN },
      "wc_InitRng{,_ex}": { ...RANDOM, unlessFileHas: "wc_RNG_Generate" },
      "wolfSSL_{CTX_,}set_cipher_list": choices(1, "cipher-string"),
      "wolfSSL_{UseKeyShare,{CTX_,}{UseSupportedCurve,set_groups,set1_groups_list,set1_curves_list}}": choices(
        1,
        "tls-group",
      ),
      "wolfSSL_{CTX_{load_system_CA_certs,load_verify_{locations,buffer}_ex,use_certificate_chain_buffer},use_certificate_{file,buffer,chain_file},CertManagerLoadCA{,Buffer},X509_load_certificate_{file,buffer}}":
        CERTIFICATE_LOAD,
      ...named("wc_<>_import_{public,private,private_key}", "ed25519 ed448 curve25519 curve448", {
        kind: "key",
        operation: "load",
      }),
      "wc_ecc_{en,de}crypt": { algorithm: "ecies", operation: NAME },
      wc_HpkeInit: { algorithm: arg(1, { strip: "^DHKEM_|_HKDF.*" }), ...AGREE },
      "wc_PKCS7_{Encode,Verify}SignedData{,_ex}": { algorithm: "unknown", purpose: "signature" },
      "wc_PKCS7_{En,De}code{Enveloped,AuthEnveloped,Encrypted}Data": { algorithm: "unknown", purpose: "encryption" },
      wc_DhSetNamedKey: { algorithm: "dh", parameters: arg(1) },
      "wc_Dh{KeyDecode,SetKey{,_ex}}": loads("dh"),
      wc_PKCS12_parse: KEY_LOAD,
      "wolfSSL_{CTX_,}use_PrivateKey_{file,buffer}": KEY_LOAD,
      "wolfSSL_CTX_{load_verify_{locations,buffer},use_certificate_{file,buffer,chain_file}}": CERTIFICATE_LOAD,
    },
  },
};
