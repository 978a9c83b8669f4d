import { AGREE, bytesAt, loads, on, SIGN } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";
import { expand } from "../table";

const NAMES = {
  BCRYPT_RNG_ALGORITHM: { algorithm: "csprng" },
  RNG: { algorithm: "csprng" },
  BCRYPT_3DES_112_ALGORITHM: "3DES",
  BCRYPT_RSA_SIGN_ALGORITHM: "RSASSA",
  BCRYPT_SP800108_CTR_HMAC_ALGORITHM: "KBKDF",
  CALG_RSA_KEYX: "RSAES",
  CALG_3DES_112: "3DES",
  CALG_DH_SF: "DH",
  CALG_DH_EPHEM: "DH",
  CALG_ECDH_EPHEM: "ECDH",
  BCRYPT_SP80056A_CONCAT_ALGORITHM: "ConcatKDF",
  AT_KEYEXCHANGE: "RSA",
  AT_SIGNATURE: "RSASSA",
};
const BLOBS = Object.fromEntries(
  expand("{RSA,ECC}{,FULL}{PUBLIC,PRIVATE}").map((blob) => [`BCRYPT_${blob}_BLOB`, blob.slice(0, 3)]),
);
const algorithm = arg(1, { map: NAMES });
const withPseudoHandle: Rule = {
  algorithm: arg(0),
  when: { from: "0", is: expand("BCRYPT_{RSA{,_SIGN},DSA,DH,AES_{CBC,ECB,CCM,GCM,CFB}}_ALG_HANDLE") },
};
/** The upper half of the flags is the key's size, and the lowest bit lets it be exported. */
const SIZE_FLAGS = Object.fromEntries(
  [40, 56, 128, 512, 1024, 2048, 3072, 4096].flatMap((keySize) =>
    [0, 1].map((exportable) => [(keySize << 16) + exportable, { keySize }]),
  ),
);
const KEY_USES = {
  BCryptSetProperty: [
    on(0, { mode: arg(2) }),
    on(0, { curve: arg(2, { strip: "^BCRYPT_ECC_CURVE_" }), when: { from: "1", is: ["BCRYPT_ECC_CURVE_NAME"] } }),
  ],
  BCryptGenerateKeyPair: on(0, { keySize: arg(2), operation: "keygen" }),
  BCryptGenerateSymmetricKey: on(0, { keySize: bytesAt(5) }),
};

const RSA_PADDINGS = ["BCRYPT_PAD_PKCS1", "BCRYPT_PAD_PSS"];
/** Only RSA takes a padding, and the structure that describes it names the hash first. */
const keySignature = (flags: number): Rule[] => [
  {
    algorithm: "rsa",
    padding: arg(flags),
    components: arg("1.pszAlgId|1", { decoder: "hash" }),
    purpose: "signature",
    operation: NAME,
    when: { from: String(flags), is: RSA_PADDINGS },
  },
  {
    algorithm: "unknown",
    purpose: "signature",
    operation: NAME,
    when: { from: String(flags), is: ["$present", "$absent"], isNot: RSA_PADDINGS },
    unlessFileHas: "BCryptOpenAlgorithmProvider",
  },
];
const KEYED: Rule = {
  operation: "keygen",
  handle: 3,
  then: { CryptSetKeyParam: on(0, { mode: arg(2, { strip: "^CRYPT_" }), when: { from: "1", is: ["KP_MODE"] } }) },
};

export const windows: Library = {
  id: "windows-cng",
  name: "Windows CNG and CryptoAPI",
  modules: {
    "": {
      BCryptOpenAlgorithmProvider: [
        {
          algorithm,
          handle: 0,
          then: KEY_USES,
          when: { from: "3", is: ["$present", "$absent"], isNot: ["BCRYPT_ALG_HANDLE_HMAC_FLAG"] },
        },
        { algorithm: "hmac", components: algorithm, when: { from: "3", is: ["BCRYPT_ALG_HANDLE_HMAC_FLAG"] } },
      ],
      // A pseudo-handle needs no provider to be opened.
      BCryptGenerateKeyPair: { ...withPseudoHandle, keySize: arg(2), operation: "keygen" },
      BCryptGenerateSymmetricKey: { ...withPseudoHandle, keySize: bytesAt(5) },
      "BCrypt{En,De}crypt": {
        algorithm: "rsa",
        padding: arg(9),
        purpose: "key-establishment",
        operation: NAME,
        when: { from: "9", is: ["BCRYPT_PAD_OAEP", "BCRYPT_PAD_PKCS1"] },
      },
      "BCRYPT_*_ALG_HANDLE": { algorithm: arg("$match"), onlyIfKnown: true, reference: true },
      BCryptDeriveKeyPBKDF2: { algorithm: "pbkdf2", components: arg(0), operation: "keyderive" },
      "{BCryptGenRandom,CryptGenRandom,RtlGenRandom,SystemFunction036,rand_s}": RANDOM,
      NCryptCreatePersistedKey: {
        algorithm: arg(2, { map: NAMES }),
        operation: "keygen",
        handle: 1,
        then: { NCryptSetProperty: on(0, { keySize: arg(2), when: { from: "1", is: ["NCRYPT_LENGTH_PROPERTY"] } }) },
      },
      BCryptImportKeyPair: loads(arg(2, { map: BLOBS }), { unlessFileHas: "BCryptOpenAlgorithmProvider" }),
      "{NCryptOpenKey,NCryptImportKey,CryptImportKey,PFXImportCertStore,CryptImportPublicKeyInfoEx2}": KEY_LOAD,
      "Cert{CreateCertificateContext,OpenSystemStore{,A,W},OpenStore}": CERTIFICATE_LOAD,
      "{CryptAcquireCertificatePrivateKey,CryptImportPublicKeyInfo{,Ex}}": KEY_LOAD,
      CertAddEncodedCertificateToStore: CERTIFICATE_LOAD,
      "{B,N}CryptSignHash": keySignature(7),
      "{B,N}CryptVerifySignature": keySignature(6),
      "Crypt{Protect,Unprotect}{Data,Memory}": {
        algorithm: "unknown",
        purpose: "encryption",
        note: "Windows chooses the cipher",
      },
      CryptCreateHash: { algorithm, purpose: "hash", operation: "digest" },
      "CryptHash{Certificate,PublicKeyInfo}": { algorithm, purpose: "hash", operation: "digest" },
      CryptHashCertificate2: { algorithm: arg(0), purpose: "hash", operation: "digest" },
      CryptGenKey: {
        algorithm,
        parameters: arg(2, { map: { ...SIZE_FLAGS, RSA1024BIT_KEY: { keySize: 1024 } } }),
        ...KEYED,
      },
      CryptDeriveKey: { algorithm, ...KEYED, handle: 4 },
      "Crypt{SignHash,VerifySignature}{,A,W}": { algorithm: "unknown", purpose: "signature", operation: NAME },
      "Crypt{Sign{,AndEncode}Certificate,SignMessage,Verify{{,Detached}MessageSignature,CertificateSignature{,Ex}}}": {
        algorithm: "unknown",
        purpose: "signature",
        operation: NAME,
      },
      "Crypt{En,De}cryptMessage": { algorithm: "unknown", purpose: "key-establishment", operation: NAME },
      "NCrypt{En,De}crypt": { algorithm: "unknown", purpose: "encryption", operation: NAME },
      "{B,N}CryptSecretAgreement": { algorithm: "unknown", ...AGREE, unlessFileHas: "BCryptOpenAlgorithmProvider" },
      // With no algorithm given, it signs with RSA over SHA-1.
      CertCreateSelfSignCertificate: {
        kind: "certificate",
        algorithm: arg(4, { default: "SHA1withRSA" }),
        ...SIGN,
      },
      CryptImportPKCS8: KEY_LOAD,
      "WinVerifyTrust{,Ex}": { algorithm: "unknown", purpose: "signature", operation: "verify" },
      "{SP_PROT_{SSL2,SSL3,TLS1{,_0,_1,_2,_3}}{,_CLIENT,_SERVER},WINHTTP_FLAG_SECURE_PROTOCOL_{SSL2,SSL3,TLS1{,_1,_2,_3}}}":
        {
          algorithm: arg("$name", { decoder: "tls-version", strip: "^\\w+_PROT(OCOL)?_|_(CLIENT|SERVER)$" }),
          reference: true,
          // The newer structure lists the versions that are switched off.
          unlessFileHas: "grbitDisabledProtocols",
        },
      "AcquireCredentialsHandle{,A,W}": {
        algorithm: "tls",
        when: { from: "1", is: expand("{UNISP,SCHANNEL}_NAME{,_A,_W}") },
      },
    },
  },
};
