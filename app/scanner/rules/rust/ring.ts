import { loads, named, part } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { CHACHA20_POLY1305, RANDOM } from "../shapes";

// An algorithm is a static. The call that takes it absorbs it; one that is only stored is a finding where it stands.
const HASHES = "SHA224 SHA256 SHA384 SHA512";
const digest: Rule = { algorithm: arg(0), purpose: "hash", operation: "digest" };
const withHash = (algorithm: string, from = 0): Rule => ({ algorithm, components: arg(from, { decoder: "hash" }) });
const RSA_SIZES = { Rsa2048: 2048, Rsa3072: 3072, Rsa4096: 4096, Rsa8192: 8192 };
const RSA_KEY = "{signature.RsaKeyPair,rsa.KeyPair}";

const RULES: Rules = {
  "digest.{digest,Context.new}": digest,
  ...named("digest.<>", `SHA1_FOR_LEGACY_USE_ONLY ${HASHES} SHA512_256 SHA3_{256,384,512}`, { reference: true }),
  "hmac.Key.{new,generate}": { ...withHash("hmac"), operation: "tag" },
  "hkdf.{Salt.new,Prk.new_less_safe}": { ...withHash("hkdf"), operation: "keyderive" },
  "pbkdf2.{derive,verify}": { ...withHash("pbkdf2"), operation: "keyderive" },
  "{hmac.HMAC_*,hkdf.HKDF_*,pbkdf2.PBKDF2_*}": { algorithm: NAME, reference: true },
  "aead.{UnboundKey,RandomizedNonceKey,TlsRecord{Sealing,Opening}Key}.new": {
    algorithm: arg(0),
    purpose: "encryption",
  },
  "cipher.UnboundCipherKey.new": { algorithm: arg(0), purpose: "encryption" },
  "cipher.{,PaddedBlock,Streaming}{En,De}cryptingKey.{{ecb,cbc}{,_pkcs7},ctr,cfb128}": {
    algorithm: arg(0),
    mode: NAME,
    purpose: "encryption",
  },
  "{aead,cipher}.AES_*": { algorithm: NAME, reference: true, onlyIfKnown: true },
  "aead.CHACHA20_POLY1305": { algorithm: NAME, reference: true },
  "agreement.{Ephemeral,}PrivateKey.generate": { algorithm: arg(0), purpose: "key-establishment", operation: "keygen" },
  "agreement.UnparsedPublicKey.new": loads(arg(0), { purpose: "key-establishment" }),
  "agreement.{X25519,ECDH_P256,ECDH_P384,ECDH_P521}": { algorithm: NAME, reference: true },
  "signature.UnparsedPublicKey.new": { algorithm: arg(0), purpose: "signature", operation: "verify" },
  "{signature.Rsa,rsa.}PublicKeyComponents#verify": { algorithm: arg(0), purpose: "signature", operation: "verify" },
  "signature.Ed25519KeyPair.generate{,_pkcs8}": { algorithm: "ed25519", operation: "keygen" },
  "signature.Ed25519KeyPair.from_{pkcs8,pkcs8_maybe_unchecked,seed_unchecked,seed_and_public_key}": loads("ed25519"),
  "signature.EcdsaKeyPair.generate{,_pkcs8}": { algorithm: "ecdsa", parameters: arg(0), operation: "keygen" },
  "signature.EcdsaKeyPair.from_{pkcs8,private_key_and_public_key,private_key_der}": loads("ecdsa", {
    parameters: arg(0),
  }),
  [`${RSA_KEY}.from_{pkcs8,der,components}`]: loads("rsa", { purpose: "signature" }),
  [`{${RSA_KEY},rsa.PrivateDecryptingKey}.generate`]: {
    algorithm: "rsa",
    keySize: arg(0, { map: RSA_SIZES }),
    operation: "keygen",
  },
  [`${RSA_KEY}#sign`]: { algorithm: "rsa", parameters: arg(0), purpose: "signature", operation: "sign" },
  "signature.{RSA_*,ECDSA_*,ED25519}": { algorithm: NAME, purpose: "signature", reference: true, onlyIfKnown: true },
  "rsa.Oaep{Public,Private}{En,De}cryptingKey.new": {
    algorithm: "rsa",
    padding: "oaep",
    purpose: "key-establishment",
    then: { "{en,de}crypt": { components: arg(0, { strip: "^OAEP_|_MGF1.*", decoder: "hash" }) } },
  },
  "kem.{De,En}capsulationKey.{generate,new}": { algorithm: arg(0), purpose: "key-establishment" },
  "kem.ML_KEM_{512,768,1024}": { algorithm: NAME, reference: true },
  "{,unstable.}signature.{ML_DSA,MLDSA}_{44,65,87}{,_SIGNING}": { algorithm: NAME, reference: true },
  "{,unstable.}signature.PqdsaKeyPair.generate": { algorithm: "ml-dsa", parameters: arg(0), operation: "keygen" },
  "rsa.Pkcs1{Public,Private}{En,De}cryptingKey.new": {
    algorithm: "rsa",
    padding: "pkcs1v15",
    purpose: "key-establishment",
  },
  "rsa.{PrivateDecryptingKey.from_pkcs8,PublicEncryptingKey.from_der}": loads("rsa", { purpose: "key-establishment" }),
  "agreement.PrivateKey.from_private_key{,_der}": loads(arg(0), { purpose: "key-establishment" }),
  "key_wrap.AesKek.new": { algorithm: "aes", parameters: arg(0), mode: "kw" },
  "aead.chacha20_poly1305_openssh.{Sealing,Opening}Key.new": CHACHA20_POLY1305,
  "cmac.Key.{new,generate}": { algorithm: "cmac", components: arg(0), operation: "tag" },
  "cipher.DES_EDE3_FOR_LEGACY_USE_ONLY": { algorithm: "3des", reference: true },
  "{,unstable.}kdf.get_{kbkdf_ctr_hmac,sskdf_{digest,hmac}}_algorithm": part({ algorithm: arg(0) }),
  "{,unstable.}kdf.kbkdf_ctr_hmac": { algorithm: "kbkdf", components: arg(0), operation: "keyderive" },
  "{,unstable.}kdf.sskdf_{digest,hmac}": { algorithm: "concat-kdf", components: arg(0), operation: "keyderive" },
  "aead.quic.HeaderProtectionKey.new": { algorithm: arg(0), purpose: "encryption" },
  "signature.ParsedPublicKey.new": { algorithm: arg(0), purpose: "signature", operation: "verify" },
  "rand.{SystemRandom.new,fill}": RANDOM,
  "rand.generate": { ...RANDOM, unlessFileHas: "SystemRandom::new" },
};

export const ring: Library = { id: "ring", name: ["ring", "aws-lc-rs"], modules: { "{ring,aws_lc_rs}": RULES } };
