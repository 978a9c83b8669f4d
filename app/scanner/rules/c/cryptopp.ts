import { bytesAt, named, part } from "../idioms";
import { arg, NAME, type Library, type Read, type Rule, type Rules } from "../schema";
import { hashLength, outputLength, RANDOM } from "../shapes";

const keySize = bytesAt(1);
/** The length of the whole key, which in XTS is two cipher keys. */
const doubledKey = arg(1, { unit: "bytes", map: { 32: 16, 48: 24, 64: 32 } });
const KEYED: Rule = { keySize, operation: NAME, purpose: "encryption", then: { "SetKey{,WithIV}": { keySize } } };
const DIRECTION = "{Encryption,Decryption}";
const HASHES =
  "SHA1 SHA224 SHA256 SHA384 SHA512 SHA3_{224,256,384,512} SHAKE128 Keccak_{256,512} RIPEMD160 SM3 Whirlpool Tiger";
const CIPHERS =
  "AES Rijndael DES DES_EDE3 Blowfish Twofish Serpent Camellia ARIA SM4 IDEA RC2 RC5 RC6 SEED SKIPJACK TEA XTEA";
const WEAK = named("<>", "MD2 MD4 MD5", { operation: "digest" });

const shortBlake2 = (from: string): Read => hashLength(from, { 16: "BLAKE2-128", 20: "BLAKE2-160", 28: "BLAKE2-224" });
/** CAST-256 is a cipher of its own, which the catalog lacks, and not CAST5 with a long key. */
const TRIPLE_DES = ["DES_EDE2", "DES_EDE3"];
const BLOCK_CIPHER = arg("$type0", { map: { CAST256: { algorithm: "unknown" } } });
const inMode = (type: string, mode: string): Rules => ({
  [`${type}.${DIRECTION}`]: { algorithm: BLOCK_CIPHER, mode, ...KEYED },
});
const hashed = (algorithm: string, more?: Rule): Rule => ({ algorithm, components: arg("$type0"), ...more });
const SIZED: Rule["then"] = {
  GenerateRandomWithKeySize: { keySize: arg(1), operation: "keygen" },
  Initialize: { keySize: arg(1), curve: arg("0|1") },
  "{Load,BERDecode,BERDecodePrivateKey,BERDecodePublicKey}": { operation: "load" },
};
/** A scheme can make its own key. */
const WITH_OWN_KEY: Rule = { keySize: arg(1), then: { GenerateRandomWithKeySize: { keySize: arg(1) } } };
const ecdsa: Rule = { algorithm: "ecdsa", components: arg("$type1"), curve: arg(1), operation: NAME, then: SIZED };

export const cryptopp: Library = {
  id: "cryptopp",
  name: "Crypto++",
  modules: {
    CryptoPP: {
      ...named("<>", HASHES, { operation: "digest" }),
      SHAKE256: {
        algorithm: NAME,
        operation: "digest",
        parameters: outputLength(0),
        then: { "{TruncatedFinal,CalculateTruncatedDigest}": { parameters: outputLength(1) } },
      },
      // The size of the digest, in bytes, is the last argument.
      "BLAKE2{b,s}": [
        { algorithm: NAME, operation: "digest", arity: 0 },
        { algorithm: NAME, operation: "digest", parameters: shortBlake2("1|0"), arity: [1, 2] },
        { algorithm: NAME, operation: "digest", parameters: shortBlake2("7"), arity: [3, 8] },
      ],
      ...WEAK,
      ...named(`<>{.,}${DIRECTION}`, CIPHERS, KEYED),
      ...named(`<>.${DIRECTION}`, "ChaCha XChaCha20 Salsa20 XSalsa20 ChaCha20Poly1305 XChaCha20Poly1305", KEYED),
      // Named as a template's argument. The adapter makes that a call where the template is the project's.
      [`{${CIPHERS.replaceAll(" ", ",")}}`]: { algorithm: NAME, needs: "CryptoPP" },
      // The catalog has none of these.
      [`{CAST256,Rabbit{,WithIV},HC128,HC256,Sosemanuk,MARS,Threefish{256,512,1024},SHACAL2,Kalyna{128,256,512},SPECK{64,128},SIMON{64,128},LEA,HIGHT}.${DIRECTION}`]:
        { algorithm: "unknown", purpose: "encryption", operation: NAME },
      "{RIPEMD{128,256,320},LSH{224,256,384,512}}": { algorithm: "unknown", purpose: "hash", needs: "CryptoPP" },
      DES_EDE2: part({ algorithm: "3des" }),
      CAST128: part({ algorithm: "cast5" }),
      [`DES_EDE2.${DIRECTION}`]: { algorithm: "3des" },
      [`CAST128.${DIRECTION}`]: { algorithm: "cast5" },
      ...Object.fromEntries(
        ["ECB", "CBC", "CTR", "CFB", "OFB"].map((mode) => [
          `${mode}_Mode_ExternalCipher.${DIRECTION}`,
          { algorithm: arg(0), mode: mode.toLowerCase(), purpose: "encryption", arity: [1, 3] },
        ]),
      ),
      // Keys come from a password through a hash, and the default cipher has changed between versions.
      "Default{En,De}cryptor{,WithMAC}": { algorithm: "unknown", purpose: "encryption" },
      "Legacy{En,De}cryptor{,WithMAC}": { algorithm: "3des", mode: "cbc" },
      CBC_MAC: hashed("cbc-mac", { operation: "tag" }),
      ...Object.assign(
        {},
        ...["ECB", "CBC", "CTR", "CFB", "OFB"].map((mode) => inMode(`${mode}_Mode`, mode.toLowerCase())),
      ),
      ...Object.assign({}, ...["GCM", "CCM", "EAX"].map((mode) => inMode(mode, mode.toLowerCase()))),
      ...inMode("CBC_CTS_Mode", "cts"),
      [`XTS{,_Mode}.${DIRECTION}`]: {
        ...KEYED,
        algorithm: arg("$type0"),
        mode: "xts",
        keySize: doubledKey,
        then: { "SetKey{,WithIV}": { keySize: doubledKey } },
      },
      [`ChaChaTLS.${DIRECTION}`]: { ...KEYED, algorithm: "chacha20" },
      SecByteBlock: part({ bytes: arg("1|0") }),
      HMAC: hashed("hmac", { operation: "tag" }),
      CMAC: hashed("cmac", { operation: "tag", keySize, then: { SetKey: { keySize } } }),
      SipHash: { algorithm: "siphash", needs: "CryptoPP" },
      HKDF: hashed("hkdf", { operation: "keyderive" }),
      PKCS5_PBKDF2_HMAC: hashed("pbkdf2", { operation: "keyderive" }),
      PKCS5_PBKDF1: hashed("pbkdf1", { operation: "keyderive" }),
      Scrypt: { algorithm: "scrypt" },
      "{AutoSeededRandomPool,DefaultAutoSeededRNG,OS_GenerateRandomBlock,NonblockingRng}": RANDOM,
      AutoSeededX917RNG: [
        { ...RANDOM, components: ["3des"], when: { from: "$type0", is: TRIPLE_DES } },
        { ...RANDOM, when: { from: "$type0", is: ["$present", "$absent"], isNot: TRIPLE_DES } },
      ],

      "{RSA.{Private,Public}Key,InvertibleRSAFunction}": { algorithm: "rsa", then: SIZED, arity: 0 },
      "DSA.{Private,Public}Key": { algorithm: "dsa", then: SIZED, arity: 0 },
      "RSAES_OAEP_{SHA,SHA256}_{Encryptor,Decryptor}": {
        ...WITH_OWN_KEY,
        algorithm: "rsa",
        padding: "oaep",
        purpose: "encryption",
        operation: NAME,
      },
      "RSAES_PKCS1v15_{Encryptor,Decryptor}": {
        ...WITH_OWN_KEY,
        algorithm: "rsa",
        padding: "pkcs1v15",
        purpose: "encryption",
        operation: NAME,
      },
      "RSAES.{Encryptor,Decryptor}": {
        ...WITH_OWN_KEY,
        algorithm: "rsa",
        padding: arg("$type0"),
        components: arg("$type0.$type0"),
        purpose: "encryption",
        operation: NAME,
      },
      "RSASS.{Signer,Verifier}": {
        ...WITH_OWN_KEY,
        algorithm: "rsa",
        padding: arg("$type0", { map: { PSSR: "PSS" } }),
        components: arg("$type1"),
        purpose: "signature",
        operation: NAME,
      },
      "RSASSA_PKCS1v15_SHA_{Signer,Verifier}": {
        ...WITH_OWN_KEY,
        algorithm: "rsa",
        components: ["sha1"],
        padding: "pkcs1v15",
        purpose: "signature",
      },
      "RSASSA_PKCS1v15_SHA256_{Signer,Verifier}": {
        ...WITH_OWN_KEY,
        algorithm: "rsa",
        components: ["sha256"],
        padding: "pkcs1v15",
        purpose: "signature",
      },
      "DSA2.{Signer,Verifier}": hashed("dsa", { operation: NAME }),
      "DL_{{Private,Public}Key,GroupParameters}_EC": { algorithm: "ec", curve: arg(0), then: SIZED },
      "{MQV,HMQV,FHMQV}": { algorithm: "dh", then: SIZED, needs: "CryptoPP" },
      "DSA.{Signer,Verifier}": { ...WITH_OWN_KEY, algorithm: "dsa", components: ["sha1"] },
      "ECDSA{,_RFC6979}.{PrivateKey,PublicKey,Signer,Verifier}": ecdsa,
      "ECDH.Domain": { algorithm: "ecdh", curve: arg(0) },
      "ECIES.{Encryptor,Decryptor}": { algorithm: "ecies", curve: arg(1) },
      "ElGamal.{Encryptor,Decryptor}": { algorithm: "elgamal", keySize: arg(1) },
      DH: { algorithm: "dh", keySize: arg(1), then: SIZED },
      "{ECMQV,ECHMQV,ECFHMQV}.Domain": { algorithm: "ecdh", curve: arg(0) },
      "ElGamalKeys.{Private,Public}Key": { algorithm: "elgamal", then: SIZED, arity: 0 },
      "{Poly1305,Poly1305TLS}": { algorithm: "poly1305" },
      "{RDRAND,RDSEED,BlockingRng}": RANDOM,
      x25519: { algorithm: "x25519" },
      "{ed25519{.,}{Signer,Verifier},ed25519{Private,Public}Key}": { algorithm: "ed25519" },
    },
    "CryptoPP.{Weak,Weak1}": {
      ...WEAK,
      "RSASSA_PKCS1v15_MD5_{Signer,Verifier}": { algorithm: "rsa", components: ["md5"], purpose: "signature" },
      "ARC4{,.Encryption,.Decryption}": { algorithm: "rc4" },
    },
  },
};
