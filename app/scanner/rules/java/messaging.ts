import { LIBSODIUM_FUNCTIONS } from "../libsodium-functions";
import { arg, type Library, type Rule, type Rules } from "../schema";
import { CHACHA20_POLY1305, digestLength, keyLoad, NACL_BOX, NACL_SECRETBOX, RANDOM } from "../shapes";

const LAZYSODIUM: Rules = {
  "*#crypto{Box,Kx}{,Seed}Keypair": { algorithm: "x25519", operation: "keygen" },
  "*#cryptoBox{{,Open}{Easy,Detached},Seal{,Open}{,Easy},BeforeNm}": NACL_BOX,
  "*#crypto{Kx{Client,Server}SessionKeys,ScalarMult{,Base}}": { algorithm: "x25519", operation: "keyderive" },
  "*#cryptoSign{,Seed}Keypair": { algorithm: "ed25519", operation: "keygen" },
  "*#cryptoSign{,Detached,FinalCreate}": { algorithm: "ed25519", operation: "sign" },
  "*#cryptoSign{Open,VerifyDetached,FinalVerify}": { algorithm: "ed25519", operation: "verify" },
  "*#cryptoSecretBox{{,Open}{Easy,Detached},Keygen}": NACL_SECRETBOX,
  "*#cryptoAead{ChaCha20Poly1305{,Ietf},XChaCha20Poly1305Ietf}{Keygen,{En,De}crypt{,Detached}}": CHACHA20_POLY1305,
  "*#cryptoSecretStream{Keygen,InitPush,InitPull}": CHACHA20_POLY1305,
  "*#cryptoAeadAES256GCM{Keygen,{En,De}crypt{,Detached}}": { algorithm: "aes", keySize: 256, mode: "gcm" },
  "*#cryptoAuth{,HMACSha512,HMACSha512256}{,Verify}": { algorithm: "hmac", components: ["sha512"] },
  "*#cryptoAuthHMACSha256{,Verify}": { algorithm: "hmac", components: ["sha256"] },
  "*#cryptoGenericHash": [
    // The forms that take text have no length.
    { algorithm: "blake2", arity: [1, 2] },
    { algorithm: "blake2", parameters: digestLength(1), arity: [4, 6] },
  ],
  "*#cryptoGenericHashInit": [2, 3, 4].map((arity) => ({
    algorithm: "blake2",
    parameters: digestLength(arity - 1),
    arity,
  })),
  "*#cryptoKdfDeriveFromKey": { algorithm: "blake2", purpose: "kdf" },
  "*#cryptoHashSha{256,512}{,Init}": { algorithm: arg("$name", { strip: "^cryptoHash|Init$" }) },
  "*#cryptoShortHash": { algorithm: "siphash" },
  "*#cryptoPwHash{,Str,StrRemoveNulls,StrVerify}": { algorithm: "argon2" },
  "*#cryptoPwHashScryptSalsa208Sha256{,Ll,Str,StrVerify}": { algorithm: "scrypt" },
  "*#randomBytes{Buf,Random,Uniform}": RANDOM,
};
const prefixed = (owner: string): Rules =>
  Object.fromEntries(Object.entries(LIBSODIUM_FUNCTIONS).map(([name, rule]) => [owner + name, rule]));

export const sodium: Library = {
  id: "sodium",
  name: "Lazysodium and libsodium-jni",
  modules: { "com.goterl": LAZYSODIUM, "org.libsodium.jni": prefixed("Sodium{.,#}") },
};

/** Signal's keys are on Curve25519, and sign by XEdDSA. */
const CURVE_KEY: Rule = { algorithm: "x25519", operation: "keygen" };

export const libsignal: Library = {
  id: "libsignal",
  name: "libsignal",
  modules: {
    "org.{signal.libsignal.protocol,whispersystems.libsignal}": {
      "{ecc.{EC{KeyPair,PrivateKey}.generate,Curve.generateKeyPair},IdentityKeyPair.generate}": CURVE_KEY,
      "{ecc.{EC{Public,Private}Key,ECPublicKey.fromPublicKeyBytes,Curve.decode{,Private}Point},IdentityKey}":
        keyLoad("x25519"),
      "{ecc.Curve.,*#}calculateAgreement": { algorithm: "x25519", operation: "keyderive" },
      "{ecc.Curve.,*#}calculateSignature": { algorithm: "ed25519", operation: "sign" },
      "{ecc.Curve.,*#}verifySignature": { algorithm: "ed25519", operation: "verify" },
      "kem.KEMKeyPair.generate": { algorithm: arg(0), operation: "keygen" },
      "kem.KEM{Public,Secret}Key": keyLoad("ml-kem"),
      "kdf.HKDF.deriveSecrets": { algorithm: "hkdf", components: ["sha256"], operation: "keyderive" },
    },
    "org.signal.libsignal.crypto": {
      "Aes256{GcmSiv,Ctr32,Gcm{En,De}cryption}": { algorithm: arg("$name", { strip: "32$|(En|De)cryption" }) },
    },
  },
};
