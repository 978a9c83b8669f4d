import { arg, NAME, type Library, type Read, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad, RANDOM, sizeOfKey } from "../shapes";
import { jose } from "./shared";

const cipher = (from: number | string): Read => arg(from, { decoder: "jca-cipher" });
/** Without a mode, the plain name goes to `Cipher.getInstance`, where it means ECB. */
const BLOCK_CIPHER: Rule[] = [
  { algorithm: cipher("$name"), keySize: sizeOfKey(0), arity: [0, 1] },
  { algorithm: NAME, mode: arg(0), keySize: sizeOfKey(2), arity: [2, 4] },
];
/** Only the longest constructor takes a hash, before its key. */
const oneTimeCode = (arity: number): Rule[] => [
  { algorithm: "hmac", components: ["sha1"], arity: [1, arity - 1] },
  { algorithm: arg(arity - 2, { otherwise: "hmac" }), arity },
];
const JWT_DEFAULT: Rule = { algorithm: "hmac", components: ["sha256"] };

export const hutool: Library = {
  id: "hutool",
  name: "Hutool",
  modules: {
    "cn.hutool.crypto": {
      "{SecureUtil.{md5,sha1,sha256,hmacMd5,hmacSha1,hmacSha256,rsa,rc4},SmUtil.{sm2,sm3,hmacSm3}}": {
        algorithm: NAME,
      },
      "{digest.{MD5,SM3},asymmetric.{RSA,SM2,ECIES},symmetric.{RC4,ChaCha20,XXTEA}}": { algorithm: NAME },
      "digest.{MD5,SM3}.create": { algorithm: arg("$owner"), operation: "digest" },
      "{digest.DigestUtil.{{md5,sha1,sha256,sha512}{,Hex},md5Hex16},{SecureUtil,SignUtil}.signParams{Md5,Sha1,Sha256}}":
        {
          algorithm: arg("$name", { strip: "Hex.*|signParams" }),
          operation: "digest",
        },
      "{digest.{Digester,DigestUtil.digester},SecureUtil.createMessageDigest}": {
        algorithm: arg(0),
        purpose: "hash",
        operation: "digest",
      },
      "{digest.{HMac,DigestUtil.hmac},SecureUtil.{hmac,createMac}}": {
        algorithm: arg(0, { otherwise: "hmac" }),
        operation: "tag",
      },
      "digest.{DigestUtil.bcrypt{,Check},BCrypt.{hashpw,checkpw}}": { algorithm: "bcrypt" },
      "SmUtil.sm3WithSalt": { algorithm: "sm3" },
      "SecureUtil.pbkdf2": { algorithm: "pbkdf2", components: ["hmac", "sha1"], operation: "keyderive" },
      "digest.otp.HOTP": oneTimeCode(3),
      "digest.otp.TOTP": oneTimeCode(4),
      "{SecureUtil.{aes,des,desede},SmUtil.sm4,symmetric.{AES,DES,DESede,SM4}}": BLOCK_CIPHER,
      "{symmetric.SymmetricCrypto,asymmetric.AsymmetricCrypto,SecureUtil.createCipher}": {
        algorithm: cipher(0),
        purpose: "encryption",
      },
      "{{SecureUtil,SignUtil}.sign,asymmetric.Sign,SecureUtil.createSignature}": {
        algorithm: arg(0),
        purpose: "signature",
      },
      "{SecureUtil,KeyUtil}.generate{Key,KeyPair}": { algorithm: arg(0), keySize: arg(1), operation: "keygen" },
      "{SecureUtil,KeyUtil}.generate{Private,Public}Key": { ...KEY_LOAD, algorithm: arg(0) },
      "KeyUtil.generateRSA{Private,Public}Key": keyLoad("rsa"),
      "{{SecureUtil,KeyUtil}.read{,JKS}KeyStore,KeyUtil.readPKCS12KeyStore,PemUtil.readPem{,Private,Public}Key}":
        KEY_LOAD,
      "{SecureUtil,KeyUtil}.read{,X509}Certificate": CERTIFICATE_LOAD,
    },
    "cn.hutool.jwt": {
      "signers.JWTSignerUtil.{hs,rs,es}{256,384,512}": { algorithm: jose("$name") },
      "signers.JWTSignerUtil.createSigner": { algorithm: jose(0), purpose: "signature" },
      "JWT#setKey": JWT_DEFAULT,
      // The last argument is a signer, or a key for HS256.
      "JWTUtil.{createToken,verify}": { ...JWT_DEFAULT, unlessFileHas: "JWTSigner" },
    },
    "cn.hutool.core.util": { "RandomUtil.{getSecureRandom{,Strong},createSecureRandom}": RANDOM },
  },
};
