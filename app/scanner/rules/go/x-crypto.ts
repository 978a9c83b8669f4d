import { arg, NAME, type Library } from "../schema";
import {
  CERTIFICATE_LOAD,
  CHACHA20_POLY1305,
  digestLength,
  KEY_LOAD,
  keyLoad,
  NACL_BOX,
  NACL_SECRETBOX,
  sizeOfKey,
} from "../shapes";
import { blockCipher, hashFunctions } from "./shapes";

const X = "golang.org/x/crypto";

const BLAKE2B_SIZES = {
  ...Object.fromEntries(Array.from({ length: 64 }, (_, index) => [index + 1, `b-${(index + 1) * 8}`])),
  ...{ Size256: "b-256", Size384: "b-384", Size: "b-512" },
};

export const xCrypto: Library = {
  id: "x-crypto",
  name: "golang.org/x/crypto",
  modules: {
    [X]: {
      ...hashFunctions("md4.New", "md4"),
      ...hashFunctions("ripemd160.New", "ripemd160"),
      ...hashFunctions("blake2b.{New,Sum}256", "blake2", "b-256"),
      ...hashFunctions("blake2b.{New,Sum}384", "blake2", "b-384"),
      ...hashFunctions("blake2b.{New,Sum}512", "blake2", "b-512"),
      ...hashFunctions("blake2s.{New,Sum}256", "blake2", "s-256"),
      ...hashFunctions("blake2s.New128", "blake2", "s-128"),
      "blake2b.New": { algorithm: "blake2", parameterSet: arg(0, { map: BLAKE2B_SIZES }) },
      "blake2{b,s}.NewXOF": { algorithm: "blake2", parameters: digestLength(0) },
      "poly1305.{New,Sum,Verify}": { algorithm: "poly1305" },

      "bcrypt.{GenerateFromPassword,CompareHashAndPassword}": { algorithm: "bcrypt" },
      "scrypt.Key": { algorithm: "scrypt", bytes: arg(5) },
      "argon2.Key": { algorithm: "argon2", parameterSet: "i", bytes: arg(5) },
      "argon2.IDKey": { algorithm: "argon2", parameterSet: "id", bytes: arg(5) },
      "pbkdf2.Key": { algorithm: "pbkdf2", components: [arg(4)], bytes: arg(3) },
      "hkdf.{New,Extract,Expand}": { algorithm: "hkdf", components: [arg(0)] },

      "chacha20poly1305.{New,NewX}": { ...CHACHA20_POLY1305, reference: true },
      "chacha20.NewUnauthenticatedCipher": { algorithm: "chacha20", keySize: 256 },
      "salsa20.XORKeyStream": { algorithm: "salsa20", keySize: 256 },
      "blowfish.New{,Salted}Cipher": blockCipher("blowfish"),
      "cast5.NewCipher": blockCipher("cast5"),
      "{tea.NewCipher{,WithRounds},xtea.NewCipher}": blockCipher("tea"),
      "twofish.NewCipher": { ...blockCipher("twofish"), keySize: sizeOfKey(0) },
      "xts.NewCipher": { algorithm: arg(0), mode: "xts", purpose: "encryption" },

      "curve25519.{X25519,ScalarMult,ScalarBaseMult}": { algorithm: "x25519" },
      "nacl.box.GenerateKey": { algorithm: "x25519", operation: "keygen" },
      "nacl.box.{Seal,Open,SealAnonymous,OpenAnonymous,Precompute}": NACL_BOX,
      "nacl.secretbox.{Seal,Open}": NACL_SECRETBOX,
      "nacl.sign.{GenerateKey,Sign,Open}": { algorithm: "ed25519" },
      "nacl.auth.{Sum,Verify}": { algorithm: "hmac", components: ["sha512"] },
      "salsa20.salsa.XORKeyStream": { algorithm: "salsa20", keySize: 256 },
      "ocsp.CreateRequest": { algorithm: arg("2.Hash", { default: "SHA-1" }), purpose: "hash", operation: "digest" },
      "ocsp.CreateResponse": { algorithm: arg(3, { keep: true }), purpose: "signature", operation: "sign" },
      "nacl.box.{Seal,Open}AfterPrecomputation": NACL_SECRETBOX,
      "acme.autocert.{NewListener,Manager#{Listener,TLSConfig}}": { algorithm: "tls" },
      "acme.Client": { algorithm: arg("Key", { keep: true }), purpose: "signature", operation: "sign" },
      "otr.PrivateKey#Generate": { algorithm: "dsa", keySize: 1024, operation: "keygen" },
      "otr.PrivateKey#{Parse,Import}": keyLoad("dsa"),
      "bn256.{RandomG1,RandomG2,Pair}": { algorithm: "ec", note: "A pairing on a Barreto-Naehrig curve" },
      "acme.autocert.Manager": {
        kind: "certificate",
        algorithm: "ecdsa",
        curve: "P-256",
        operation: "keygen",
        note: "A client without ECDSA gets an RSA-2048 certificate",
      },
      "pkcs12.{Decode,ToPEM}": CERTIFICATE_LOAD,
      "openpgp.elgamal.{Encrypt,Decrypt}": { algorithm: "elgamal", operation: NAME },
    },
    [`{${X},github.com/ProtonMail/go-crypto}/openpgp`]: {
      "{ReadKeyRing,ReadArmoredKeyRing,ReadEntity}": KEY_LOAD,
      NewEntity: {
        algorithm: arg("3.Algorithm", {
          default: "rsa",
          map: { PubKeyAlgoRSA: "rsa", PubKeyAlgoEdDSA: "ed25519", PubKeyAlgoECDSA: "ecdsa" },
        }),
        keySize: arg("3.RSABits"),
        operation: "keygen",
      },
      "packet.Cipher{3DES,CAST5,AES128,AES192,AES256}": { algorithm: NAME, mode: "cfb", reference: true },
      ...Object.fromEntries(
        ["RSA", "DSA", "ECDSA", "ElGamal"].map((name) => [
          `packet.New${name}{Private,Public}Key`,
          keyLoad(name.toLowerCase()),
        ]),
      ),
      "{Encrypt{,Text,Split},SymmetricallyEncrypt,ReadMessage}": { algorithm: "unknown", purpose: "encryption" },
      "clearsign.Encode{,Multi}": { algorithm: "unknown", purpose: "signature", operation: "sign" },
      "{Sign,CheckDetachedSignatureAndHash,{,Armored}DetachSign{,Text},Check{,Armored}DetachedSignature}": {
        algorithm: "unknown",
        purpose: "signature",
      },
    },
    "software.sslmate.com/src/go-pkcs12": {
      "{Decode,DecodeChain,DecodeTrustStore,ToPEM}": CERTIFICATE_LOAD,
      // Certificates are encrypted with 40-bit RC2, and keys with 3DES.
      "{,LegacyRC2.}Encode": [{ algorithm: "rc2" }, { algorithm: "3des" }],
      "{,LegacyRC2.}EncodeTrustStore{,Entries}": { algorithm: "rc2" },
      "Legacy{,DES}.Encode{,TrustStore,TrustStoreEntries}": { algorithm: "3des" },
      "Modern{,2023}.Encode{,TrustStore,TrustStoreEntries}": {
        algorithm: "aes",
        keySize: 256,
        mode: "cbc",
        components: ["pbkdf2", "hmac", "sha256"],
      },
    },
  },
};
