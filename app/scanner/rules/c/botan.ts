import { loads, named, part } from "../idioms";
import { arg, NAME, type Library, type Read, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, outputLength, RANDOM } from "../shapes";

const CREATE = "create{,_or_throw}";
const spec = (from: number): Read => arg(from, { decoder: "botan" });
const keyOf = (from: number): Read => arg(from, { keep: true });

const BRAINPOOL = Object.fromEntries(
  [160, 192, 224, 256, 320, 384, 512].map((bits) => [`brainpool${bits}r1`, `brainpoolP${bits}r1`]),
);
const CLASS: Rule = { needs: "Botan", arity: 0 };
const CHECKSUMS = { CRC24: null, CRC32: null, Adler32: null };
const DILITHIUM_MODES = { Dilithium4x4: "Dilithium2", Dilithium6x5: "Dilithium3", Dilithium8x7: "Dilithium5" };
const SPHINCS_SETS = Object.fromEntries(
  [128, 192, 256].flatMap((bits) =>
    ["SLHDSA", "Sphincs"].flatMap((prefix) => [
      [`${prefix}${bits}Small`, { parameterSet: `${bits}s` }],
      [`${prefix}${bits}Fast`, { parameterSet: `${bits}f` }],
    ]),
  ),
);

export const botan: Library = {
  id: "botan",
  name: "Botan",
  modules: {
    Botan: {
      [`HashFunction.${CREATE}`]: { algorithm: { ...spec(0), map: CHECKSUMS }, purpose: "hash", operation: "digest" },
      [`{MessageAuthenticationCode,MAC}.${CREATE}`]: { algorithm: spec(0), purpose: "mac", operation: "tag" },
      [`{Cipher_Mode,AEAD_Mode}.${CREATE}`]: { algorithm: spec(0), purpose: "encryption", operation: arg(1) },
      [`StreamCipher.${CREATE}`]: { algorithm: spec(0), purpose: "encryption" },
      // Called directly, and not through a mode, it treats each block on its own.
      [`BlockCipher.${CREATE}`]: {
        algorithm: spec(0),
        purpose: "encryption",
        then: { "{en,de}crypt{,_n}": { mode: "ecb" } },
      },
      "get_{cipher,cipher_mode,aead}": { algorithm: spec(0), purpose: "encryption" },
      [`{KDF,PBKDF,PasswordHashFamily}.${CREATE}`]: { algorithm: spec(0), purpose: "kdf", operation: "keyderive" },
      [`XOF.${CREATE}`]: {
        algorithm: spec(0),
        purpose: "hash",
        operation: "digest",
        then: { "output{,_stdvec}": { parameters: outputLength(0) } },
      },
      ...named("<>{,_Family}", "Argon2 Scrypt", { operation: "keyderive", needs: "Botan", arity: [1, 4] }),
      "{PKCS5_PBKDF2,pbkdf2}": {
        algorithm: "pbkdf2",
        components: arg(0),
        operation: "keyderive",
        needs: "Botan",
        arity: [1, 8],
      },
      "{ECGDSA,ECKCDSA}_{Private,Public}Key": { algorithm: "ec", curve: arg("1|0"), purpose: "signature" },
      "GOST_3410_{Private,Public}Key": { algorithm: "gost3410" },
      "McEliece_{Private,Public}Key": { algorithm: "mceliece" },
      "DLIES_{En,De}cryptor": { algorithm: "dh", purpose: "key-establishment" },
      create_ec_private_key: { algorithm: arg(0), curve: arg(1), operation: "keygen" },
      "Certificate_Store_{Windows,MacOS}": CERTIFICATE_LOAD,
      "{generate,check}_bcrypt": { algorithm: "bcrypt" },
      "argon2{,_generate_pwhash,_check_pwhash}": { algorithm: "argon2" },
      "{AutoSeeded_RNG,System_RNG,system_rng,ChaCha_RNG,Processor_RNG,HMAC_DRBG}": RANDOM,

      RSA_PrivateKey: { algorithm: "rsa", keySize: arg(1), arity: [2, 3] },
      RSA_PublicKey: { algorithm: "rsa", kind: "key", operation: "load" },
      ...named("<>_{Private,Public}Key", "ECDSA ECDH SM2", { curve: arg("1|0") }),
      ...named("<>_{Private,Public}Key", "DSA DH ElGamal", { keySize: arg("1|0") }),
      ...named("<>_{Private,Public}Key", "Ed25519 Ed448 X25519 X448 Curve25519 XMSS HSS_LMS"),
      ...named("<>_{Private,Public}Key", "ML_KEM ML_DSA Kyber FrodoKEM Classic_McEliece", {
        parameters: arg(1),
      }),
      ...named("<>_{Private,Public}Key", "Dilithium", { parameters: arg(1, { map: DILITHIUM_MODES }) }),
      ...named("<>_{Private,Public}Key", "SLH_DSA SphincsPlus", { parameters: arg(1, { map: SPHINCS_SETS }) }),
      "{ML_KEM_,ML_DSA_,Kyber,Dilithium,FrodoKEM}Mode": part({ parameters: arg(0) }),
      "{SLH_DSA,Sphincs}_Parameters.create": part({ parameters: arg(0, { map: SPHINCS_SETS }) }),
      "EC_Group{,.from_name}": part({ curve: arg(0, { map: BRAINPOOL }) }),
      "DL_Group{,.from_name}": part({ parameters: arg(0, { decoder: "botan" }) }),
      create_private_key: { algorithm: arg(0), parameters: arg(2), keySize: arg(2), operation: "keygen" },
      X509_CA: { algorithm: keyOf(1), components: spec(2), purpose: "signature", operation: "sign", arity: [4, 5] },
      "{generate,check}_passhash9": { algorithm: "pbkdf2" },
      PK_Signer: { algorithm: keyOf(0), components: spec(2), purpose: "signature", operation: "sign" },
      PK_Verifier: { algorithm: keyOf(0), components: spec(1), purpose: "signature", operation: "verify" },
      "PK_{En,De}cryptor_EME": {
        algorithm: keyOf(0),
        components: spec(2),
        purpose: "key-establishment",
        operation: NAME,
      },
      "PK_{Key_Agreement,KEM_Encryptor,KEM_Decryptor}": { algorithm: keyOf(0), purpose: "key-establishment" },
      "{PKCS8,X509}.load_key": KEY_LOAD,
      X509_Certificate: { ...CERTIFICATE_LOAD, arity: [1, 2] },
      PKCS10_Request: { ...CERTIFICATE_LOAD, arity: 1 },
      "{System,Flatfile}_Certificate_Store": CERTIFICATE_LOAD,
      "{srp6_client_agree,srp6_generate_verifier,SRP6_Server_Session}": { algorithm: "srp" },
      "ECIES_{En,De}cryptor": { algorithm: "ecies" },
      "rfc3394_key{,un}wrap": { algorithm: "aes", mode: "kw" },
      Hash_Filter: { algorithm: spec(0), purpose: "hash", operation: "digest" },
      MAC_Filter: { algorithm: spec(0), purpose: "mac", operation: "tag" },
      "get_{kdf,pbkdf}": { algorithm: spec(0), purpose: "kdf", needs: "Botan" },
      "{H,T}OTP": {
        algorithm: "hmac",
        components: arg(1, { decoder: "botan", default: "SHA-1" }),
        arity: [1, 4],
        needs: "Botan",
      },
      "X509.create_{self_signed_cert,cert_req}": {
        kind: "certificate",
        algorithm: keyOf(1),
        components: spec(2),
        purpose: "signature",
      },
      "nist_key_{,un}wrap{,_padded}": { algorithm: "aes", mode: "kw" },
      "Sodium.randombytes_{buf,uniform}": RANDOM,
      // Version 2 has a public class for each algorithm.
      ...named("<>", "MD4 MD5 SHA_{224,256,384,512,512_256} SHA_3_{224,256,384,512} RIPEMD_160", CLASS),
      SHA_160: { algorithm: "sha1", ...CLASS },
      ...named("<>", "AES_{128,192,256} TripleDES", CLASS),
      "CryptoBox.{encrypt,decrypt{,_bin}}": {
        algorithm: "serpent",
        keySize: 256,
        mode: "ctr",
        components: ["pbkdf2", "hmac", "sha512"],
      },
      "TLS.Group_Params.{SECP*,BRAINPOOL*,X25519,X448,FFDHE_*,HYBRID_*,ML_KEM_*}": {
        algorithm: arg("$name", { decoder: "tls-group", strip: "^HYBRID_|_OQS", map: BRAINPOOL }),
        reference: true,
        onlyIfKnown: true,
      },
      "TLS.{Client,Server}": { algorithm: "tls" },
    },
    // The C interface.
    "": {
      "botan_{hash,xof}_init": { algorithm: spec(1), purpose: "hash", operation: "digest" },
      botan_mac_init: { algorithm: spec(1), purpose: "mac", operation: "tag" },
      "botan_{,block_}cipher_init": { algorithm: spec(1), purpose: "encryption" },
      "botan_{kdf,{pwdhash,pbkdf}{,_timed}}": { algorithm: spec(0), purpose: "kdf", operation: "keyderive" },
      "botan_bcrypt_{generate,is_valid}": { algorithm: "bcrypt" },
      botan_rng_init: RANDOM,
      botan_privkey_create: { algorithm: arg(1), parameters: arg(2), keySize: arg(2), operation: "keygen" },
      "botan_pk_op_{sign,verify}_create": { algorithm: "unknown", components: spec(2), purpose: "signature" },
      "botan_pk_op_{{,kem_}{en,de}crypt,key_agreement}_create": { algorithm: "unknown", purpose: "key-establishment" },
      botan_ec_privkey_create: { algorithm: arg(1), operation: "keygen" },
      ...named("botan_privkey_create_<>", "rsa dsa elgamal", { keySize: arg(2), operation: "keygen" }),
      ...named("botan_privkey_create_<>", "ecdsa ecdh", { curve: arg(2), operation: "keygen" }),
      botan_privkey_create_dh: { algorithm: "dh", parameters: spec(2), operation: "keygen" },
      "botan_{priv,pub}key_load_*": loads(arg("$match", { strip: "_(sec1|enc)$" })),
      "botan_{h,t}otp_init": { algorithm: "hmac", components: spec(3) },
      botan_scrypt: { algorithm: "scrypt", operation: "keyderive" },
      "botan_key_{,un}wrap3394": { algorithm: "aes", mode: "kw" },
      "botan_srp6_{client_agree,generate_verifier,server_session_step1}": { algorithm: "srp" },
      "botan_{priv,pub}key_load": KEY_LOAD,
      "botan_x509_cert_load{,_file}": CERTIFICATE_LOAD,
    },
  },
};
