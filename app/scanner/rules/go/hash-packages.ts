import { arg, NAME, type Library } from "../schema";
import { CHACHA20_POLY1305, digestLength, NACL_SECRETBOX, RANDOM } from "../shapes";
import { hashFunctions } from "./shapes";

export const hashPackages: Library = {
  id: "hash-packages",
  name: ["sha256-simd", "blake3", "argon2id", "secp256k1 and similar"],
  modules: {
    "github.com/minio/sha256-simd": hashFunctions("{New,Sum256}", "sha256"),
    "github.com/zeebo/blake3": hashFunctions("{New,NewKeyed,Sum256,Sum512,DeriveKey}", "blake3"),
    "lukechampine.com/blake3": {
      ...hashFunctions("{Sum256,Sum512,DeriveKey}", "blake3"),
      New: { algorithm: "blake3", parameters: digestLength(0), operation: "digest" },
    },
    "github.com/minio/blake2b-simd": hashFunctions("{New,Sum}{256,512}", "blake2"),
    "github.com/minio/md5-simd": { NewServer: { algorithm: "md5", operation: "digest" } },
    "github.com/pjbgf/sha1cd": hashFunctions("{New,Sum}", "sha1"),
    // Versions 3 and 5 are hashes of a name.
    "github.com/{google/uuid,gofrs/uuid,satori/go.uuid}": {
      "{NewMD5,NewV3}": { algorithm: "md5", operation: "digest" },
      "{NewSHA1,NewV5}": { algorithm: "sha1", operation: "digest" },
    },
    "github.com/opencontainers/go-digest": {
      "*#Verifier": { algorithm: "unknown", purpose: "hash", note: "The digest names its algorithm", arity: 0 },
      "{From{Bytes,String,Reader},{Canonical,SHA256}.{From{Bytes,String,Reader},Digester,Hash}}": {
        algorithm: "sha256",
      },
    },
    "github.com/elithrar/simple-scrypt": { "{GenerateFromPassword,CompareHashAndPassword}": { algorithm: "scrypt" } },
    "github.com/GehirnInc/crypt": {
      "{NewFromHash,{sha512,sha256,md5,apr1}_crypt.New,{SHA512,SHA256,MD5,APR1}.New}": { algorithm: "crypt" },
    },
    "github.com/minio/sio": {
      "{En,De}crypt{,Reader,Writer,ReaderAt,Buffer}": {
        algorithm: arg("2.CipherSuites|1.CipherSuites", { map: { AES_GCM: "AES-256-GCM" } }),
        purpose: "encryption",
        defaults: { algorithm: "unknown" },
      },
    },
    "gocloud.dev/secrets/localsecrets": { NewKeeper: NACL_SECRETBOX, NewRandomKey: RANDOM },
    "github.com/miscreant/miscreant.go": { "New{AEAD,AESCMACSIV,AESPMACSIV}": { algorithm: "aes", mode: "siv" } },
    "github.com/alexedwards/argon2id": {
      "{CreateHash,ComparePasswordAndHash,CheckHash}": { algorithm: "argon2", parameterSet: "id" },
    },
    "github.com/ethereum/go-ethereum/crypto": {
      ...hashFunctions("Keccak256{,Hash}", "keccak", "256"),
      "{GenerateKey,HexToECDSA,ToECDSA,Sign,VerifySignature,Ecrecover,SigToPub}": {
        algorithm: "ecdsa",
        curve: "secp256k1",
      },
    },
    "github.com/dchest/siphash": { "{New,Hash}{,128}": { algorithm: "siphash" } },
    "github.com/secure-io/sio-go": {
      "{AES_{128,256}_GCM,{,X}ChaCha20Poly1305}": { algorithm: NAME, reference: true },
      "{AES_{128,256}_GCM,{,X}ChaCha20Poly1305}.Stream": { algorithm: arg("$owner") },
    },
    "github.com/jacobsa/crypto/siv": { "{En,De}crypt": { algorithm: "aes", mode: "siv", operation: NAME } },
    "github.com/jedisct1/xsecretbox": { "{Seal,Open}": CHACHA20_POLY1305, SharedKey: { algorithm: "x25519" } },
    "github.com/gtank/cryptopasta": {
      "{En,De}crypt": { algorithm: "aes", keySize: 256, mode: "gcm", operation: NAME },
      "{Generate,Check}HMAC": { algorithm: "hmac", components: ["sha512"] },
      "{HashPassword,CheckPasswordHash}": { algorithm: "bcrypt" },
      "{NewSigningKey,Sign,Verify}": { algorithm: "ecdsa" },
      "New{Encryption,HMAC}Key": RANDOM,
    },
    "github.com/pion/randutil": { "{GenerateCryptoRandomString,CryptoUint64}": RANDOM },
  },
};
