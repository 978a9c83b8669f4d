import { on, part } from "../idioms";
import { arg, NAME, type Clause, type Rule, type Rules } from "../schema";
import { RANDOM } from "../shapes";
import { expand } from "../table";

const digest: Clause = { purpose: "hash", operation: "digest" };
const PSA_MODES = {
  PSA_ALG_ECB_NO_PADDING: { mode: "ecb" },
  PSA_ALG_CBC_NO_PADDING: { mode: "cbc" },
  PSA_ALG_CBC_PKCS7: { mode: "cbc" },
  PSA_ALG_CTR: { mode: "ctr" },
  PSA_ALG_CFB: { mode: "cfb" },
  PSA_ALG_OFB: { mode: "ofb" },
  PSA_ALG_XTS: { mode: "xts" },
  PSA_ALG_GCM: { mode: "gcm" },
  PSA_ALG_CCM: { mode: "ccm" },
};
const KEY_SCHEMES = expand("PSA_ALG_{HMAC,ECDH,{,DETERMINISTIC_}ECDSA,RSA_{PKCS1V15_SIGN,PSS,OAEP,PKCS1V15_CRYPT}}");
const scheme = (algorithm: string, more?: Rule): Rule => ({ algorithm, components: arg(0), ...more });
/** The key decides the cipher. Where the file sets up the key, that finding has the mode as well. */
const psaCipher = (from: number): Rule => ({
  algorithm: "unknown",
  parameters: arg(from, {
    map: { ...PSA_MODES, PSA_ALG_CHACHA20_POLY1305: { algorithm: "chacha20", components: ["poly1305"] } },
  }),
  purpose: "encryption",
  operation: NAME,
  unlessFileHas: "psa_set_key_algorithm",
});

/** A size names a curve only within its family. That of NIST's prime curves is the default. */
const FAMILIES: Record<string, Record<number, string | { algorithm: string }>> = {
  PSA_ECC_FAMILY_SECP_K1: { 192: "secp192k1", 224: "secp224k1", 256: "secp256k1" },
  PSA_ECC_FAMILY_BRAINPOOL_P_R1: Object.fromEntries([256, 384, 512].map((bits) => [bits, `brainpoolP${bits}r1`])),
  PSA_ECC_FAMILY_MONTGOMERY: { 255: { algorithm: "x25519" }, 448: { algorithm: "x448" } },
  PSA_ECC_FAMILY_TWISTED_EDWARDS: { 255: { algorithm: "ed25519" }, 448: { algorithm: "ed448" } },
};
const keyType = (type: Rule, size: Clause): Rule => ({
  ...type,
  onlyIfKnown: true,
  handle: 0,
  then: {
    psa_set_key_algorithm: [
      on(0, { mode: arg(1, { map: PSA_MODES, keep: true }) }),
      on(0, { parameters: arg(1), when: { from: "1", is: KEY_SCHEMES } }),
    ],
    psa_set_key_bits: on(0, size),
  },
});
const operationWith = (from: number, purpose: Rule["purpose"]): Rule => ({
  algorithm: arg(from),
  purpose,
  operation: NAME,
});

/** PSA names a scheme with a macro, which is a finding where it stands unless an operation reads it. */
export const PSA: Rules = {
  "psa_hash_{compute,compare}": { algorithm: arg(0), ...digest },
  psa_hash_setup: { algorithm: arg(1), ...digest },
  PSA_ALG_HMAC: scheme("hmac"),
  "PSA_ALG_HKDF{,_EXTRACT,_EXPAND}": scheme("hkdf"),
  PSA_ALG_PBKDF2_HMAC: scheme("pbkdf2"),
  "PSA_ALG_{,DETERMINISTIC_}ECDSA": scheme("ecdsa"),
  PSA_ALG_RSA_PKCS1V15_SIGN: scheme("rsa", { padding: "pkcs1v15", purpose: "signature" }),
  "PSA_ALG_RSA_PSS{,_ANY_SALT}": scheme("rsa", { padding: "pss", purpose: "signature" }),
  PSA_ALG_RSA_OAEP: scheme("rsa", { padding: "oaep", purpose: "key-establishment" }),
  "psa_{cipher,aead}_{en,de}crypt": psaCipher(1),
  "psa_{cipher,aead}_{en,de}crypt_setup": psaCipher(2),
  PSA_ALG_RSA_PKCS1V15_CRYPT: { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment", reference: true },
  PSA_ALG_PURE_EDDSA: { algorithm: "ed25519", reference: true, unlessFileHas: "PSA_ECC_FAMILY_TWISTED_EDWARDS" },
  PSA_ALG_ED25519PH: { algorithm: "ed25519", reference: true },
  PSA_ALG_CMAC: { algorithm: "cmac", reference: true },
  PSA_ALG_FFDH: { algorithm: "dh", reference: true },
  PSA_ALG_ECDH: { algorithm: "ecdh", reference: true },
  "PSA_KEY_TYPE_ECC_{KEY_PAIR,PUBLIC_KEY}": part({ algorithm: "ec" }),
  psa_set_key_type: [
    keyType(
      { algorithm: arg(1), when: { from: "1.0", is: ["$present", "$absent"], isNot: Object.keys(FAMILIES) } },
      { keySize: arg(1) },
    ),
    ...Object.entries(FAMILIES).map(([family, map]) =>
      keyType(
        { algorithm: arg(1), when: { from: "1.0", is: [family] } },
        { parameters: arg(1, { map, decoder: "curve" }) },
      ),
    ),
  ],
  "psa_{sign,verify}_{hash,message}": operationWith(1, "signature"),
  "psa_{sign,verify}_hash_start": operationWith(2, "signature"),
  "psa_asymmetric_{en,de}crypt": operationWith(1, "key-establishment"),
  psa_raw_key_agreement: operationWith(0, "key-establishment"),
  "psa_mac_{compute,verify}": operationWith(1, "mac"),
  "psa_mac_{sign,verify}_setup": operationWith(2, "mac"),
  psa_key_derivation_setup: { algorithm: arg(1), operation: "keyderive", onlyIfKnown: true },
  PSA_ALG_ECDSA_ANY: { algorithm: "ecdsa", reference: true },
  PSA_ALG_RSA_PKCS1V15_SIGN_RAW: { algorithm: "rsa", padding: "pkcs1v15", purpose: "signature", reference: true },
  PSA_ALG_ED448PH: { algorithm: "ed448", reference: true },
  PSA_ALG_CBC_MAC: { algorithm: "cbc-mac", reference: true },
  PSA_ALG_PBKDF2_AES_CMAC_PRF_128: { algorithm: "pbkdf2", components: ["cmac", "aes"], keySize: 128, reference: true },
  "PSA_ALG_{TRUNCATED,FULL_LENGTH,AT_LEAST_THIS_LENGTH}_MAC": part({ algorithm: arg(0) }),
  "PSA_ALG_AEAD_WITH_{SHORTENED,DEFAULT_LENGTH,AT_LEAST_THIS_LENGTH}_TAG": part({ mode: arg(0, { map: PSA_MODES }) }),
  "PSA_KEY_TYPE_DH_{KEY_PAIR,PUBLIC_KEY}": part({ algorithm: "dh" }),
  "{psa_{generate_random,aead_generate_nonce,cipher_generate_iv},mbedtls_psa_get_random}": RANDOM,
};
