import { AGREE, DECRYPT, ENCRYPT, named, SIGN, VERIFY } from "../idioms";
import { pdfCiphers } from "../pdf-encryption";
import { arg, NAME, type Library, type Rule } from "../schema";
import { KEY_LOAD } from "../shapes";

const AES_CRYPT: Rule = {
  algorithm: "aes",
  keySize: 256,
  mode: "cbc",
  components: ["hmac", "sha256"],
  operation: NAME,
};
const OPENPGP: Rule = { algorithm: "unknown", note: "The OpenPGP keys choose the algorithms" };
const INPUTS = "{,File,Stream,ArmoredString}";
const rsaSignature = (position: number): Rule => ({
  algorithm: "rsa",
  components: arg(position, { default: "SHA256" }),
});
const rsaKeys = (from: string): Rule => ({
  algorithm: "rsa",
  keySize: arg(from, { default: 2048, map: { R2048: 2048, R3072: 3072, R4096: 4096 } }),
  operation: "keygen",
});
/** Each has a second form with an IV, which alone chains its blocks. */
const blockCipher = (rule: Rule): Rule[] => [
  { ...rule, mode: "ecb", operation: NAME, arity: 2 },
  { ...rule, mode: "cbc", operation: NAME, arity: 3 },
];

export const toolkits: Library = {
  id: "toolkits",
  name: [
    "SharpAESCrypt",
    "PgpCore",
    "NETCore.Encrypt",
    "iText",
    "Certes",
    "DotNetZip",
    "SharpZipLib",
    "NetSparkle",
    "Chaos.NaCl",
    "Nethereum",
  ],
  modules: {
    SharpAESCrypt: { "{AESCrypt.{En,De}crypt{,Async},{En,De}cryptingStream}": AES_CRYPT },
    PgpCore: {
      EncryptionKeys: KEY_LOAD,
      "{,I}PGP#GenerateKey{,Async}": { ...OPENPGP, kind: "key", operation: "keygen" },
      [`{,I}PGP#Encrypt${INPUTS}{,AndSign}{,Async}`]: { ...OPENPGP, ...AGREE, operation: "encrypt" },
      [`{,I}PGP#Decrypt${INPUTS}{,AndVerify}{,Async}`]: { ...OPENPGP, ...AGREE, operation: "decrypt" },
      [`{,I}PGP#{,Clear}Sign${INPUTS}{,Async}`]: { ...OPENPGP, ...SIGN },
      [`{,I}PGP#Verify{,Clear,AndReadClear,AndReadSigned}${INPUTS}{,Async}`]: { ...OPENPGP, ...VERIFY },
    },
    "NETCore.Encrypt": {
      "EncryptProvider.AES{En,De}crypt": blockCipher({ algorithm: "aes", keySize: 256 }),
      // They are named for DES, and run Triple DES.
      "EncryptProvider.DES{En,De}crypt": blockCipher({ algorithm: "3des" }),
      "EncryptProvider.RSAEncrypt{,WithPem}": { algorithm: "rsa", ...ENCRYPT },
      "EncryptProvider.RSADecrypt{,WithPem}": { algorithm: "rsa", ...DECRYPT },
      "EncryptProvider.RSASign": { ...rsaSignature(2), ...SIGN },
      "EncryptProvider.RSAVerify": { ...rsaSignature(3), ...VERIFY },
      "EncryptProvider.RSAToPem": rsaKeys("1|keySize"),
      "EncryptProvider.RsaToPkcs{1,8}": rsaKeys("0|keySize"),
      "EncryptProvider.CreateRsaKey": { ...rsaKeys("0|rsaSize"), arity: [0, 1] },
      "EncryptProvider.RSAFrom{Pem,String,Json,Pkcs,PublicPkcs,PrivatePkcs1,PrivatePkcs8}": {
        ...KEY_LOAD,
        algorithm: "rsa",
      },
      ...named("EncryptProvider.<>", "Md5 Sha1 Sha256 Sha384 Sha512 HMAC{MD5,SHA1,SHA256,SHA384,SHA512}"),
    },
    "iTextSharp.text.pdf": pdfCiphers("PdfWriter"),
    "iText.Kernel.Pdf": pdfCiphers("EncryptionConstants"),
    "Ionic.Zip": {
      "EncryptionAlgorithm.WinZipAes{128,256}": {
        algorithm: arg("$name", { strip: "WinZip" }),
        mode: "ctr",
        reference: true,
      },
      "EncryptionAlgorithm.PkzipWeak": {
        algorithm: "unknown",
        purpose: "encryption",
        note: "ZipCrypto falls to a known-plaintext attack",
        reference: true,
      },
    },
    "ICSharpCode.SharpZipLib.Zip": {
      "*#AESKeySize": {
        algorithm: "aes",
        mode: "ctr",
        keySize: arg(0),
        when: { from: "0", is: ["$present"], isNot: ["0"] },
      },
    },
    "NetSparkleUpdater.SignatureVerifiers": {
      Ed25519Checker: { algorithm: "ed25519", ...VERIFY },
      DSAChecker: { algorithm: "dsa", ...VERIFY },
    },
    "Chaos.NaCl": {
      "Ed25519.{Sign,Verify}": { algorithm: "ed25519", operation: NAME },
      "Ed25519.{KeyPair,PublicKey,ExpandedPrivateKey}FromSeed": { algorithm: "ed25519", operation: "keygen" },
    },
    "Nethereum.Signer": { EthereumMessageSigner: { algorithm: "ecdsa", curve: "secp256k1" } },
    Certes: {
      "KeyFactory.NewKey": { algorithm: arg(0, { decoder: "jose" }), keySize: arg("1|keySize"), operation: "keygen" },
      "KeyFactory.From{Der,Pem}": KEY_LOAD,
    },
  },
};
