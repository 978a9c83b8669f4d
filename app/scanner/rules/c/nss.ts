import { bytesAt, choices, DECRYPT, ENCRYPT, SIGN, VERIFY } from "../idioms";
import { PKCS11_MECHANISMS } from "../pkcs11-mechanisms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";

const digest: Rule = { algorithm: arg(0), purpose: "hash", operation: "digest" };
const by = (from: number, more?: Rule): Rule => ({ algorithm: arg(from), ...more });
const AGREEMENT: Rule = { purpose: "key-establishment" };

export const nss: Library = {
  id: "nss",
  name: ["NSS", "PKCS #11"],
  modules: {
    "": {
      ...PKCS11_MECHANISMS,
      "SEC_OID_*": {
        algorithm: arg("$match", { strip: "^(ANSIX962|ANSIX9|ISO|SECG)_" }),
        reference: true,
        onlyIfKnown: true,
      },
      "HASH_Alg{MD2,MD5,SHA1,SHA224,SHA256,SHA384,SHA512}": { algorithm: NAME, reference: true },
      "{HASH_{Create,HashBuf},PK11_{HashBuf,CreateDigestContext}}": digest,
      PK11_CreateContextBySymKey: by(0),
      "PK11_{En,De}crypt": by(1, { purpose: "encryption", operation: NAME }),
      "PK11_ImportSymKey{,WithFlags}": by(1, { kind: "key", operation: "load" }),
      PK11_SignWithSymKey: by(1, { purpose: "mac" }),
      "PK11_{KeyGen,TokenKeyGen,TokenKeyGenWithFlags}": by(1, { keySize: bytesAt(3), operation: "keygen" }),
      "PK11_GenerateKeyPair{,WithFlags,WithOpFlags}": by(1, { keySize: arg("2.keySizeInBits"), operation: "keygen" }),
      SECKEY_CreateRSAPrivateKey: { algorithm: "rsa", keySize: arg(0), operation: "keygen" },
      SECKEY_CreateECPrivateKey: { algorithm: "ec", operation: "keygen" },
      SECKEY_CreateDHPrivateKey: { algorithm: "dh", operation: "keygen" },
      "PK11_PubDerive{,WithKDF}": by(5, AGREEMENT),
      "PK11_Pub{Encrypt{,Raw,PKCS1},WrapSymKey{,WithMechanism}}": { algorithm: "rsa", ...ENCRYPT },
      "PK11_{PrivDecrypt{,PKCS1},PubUnwrapSymKey{,WithMechanism}}": { algorithm: "rsa", ...DECRYPT },
      "PK11_{Sign,Verify}WithMechanism": by(1, { purpose: "signature", operation: NAME }),
      SGN_NewContext: by(0, SIGN),
      SGN_Digest: { algorithm: "unknown", components: arg(1), ...SIGN },
      SEC_SignData: by(4, SIGN),
      SEC_DerSignData: by(5, SIGN),
      VFY_CreateContext: by(2, VERIFY),
      VFY_VerifyDigest: by(3, VERIFY),
      VFY_VerifyData: by(4, VERIFY),
      VFY_CreateContextDirect: by(2, { components: arg(3), ...VERIFY }),
      VFY_VerifyDigestDirect: by(3, { components: arg(4), ...VERIFY }),
      VFY_VerifyDataDirect: by(4, { components: arg(5), ...VERIFY }),
      PK11_CreatePBEV2AlgorithmID: {
        algorithm: "pbkdf2",
        parameters: arg(0),
        components: arg(2),
        operation: "keyderive",
      },
      "PK11_GenerateRandom{,OnSlot}": RANDOM,
      "{PK11_{FindKeyByAnyCert,ImportDERPrivateKeyInfo{,AndReturnKey}},SECKEY_{ImportDERPublicKey,DecodeDERSubjectPublicKeyInfo}}":
        KEY_LOAD,
      "{CERT_{NewTempCertificate,DecodeCertFromPackage,ImportCerts},PK11_FindCertFromNickname}": CERTIFICATE_LOAD,
      SSL_ImportFD: { algorithm: "tls" },
      DTLS_ImportFD: { algorithm: "dtls" },
      SSL_CipherPrefSet: choices(1, "cipher-suite", { when: { from: "2", is: ["PR_TRUE", 1, true] } }),
      SSL_CipherPrefSetDefault: choices(0, "cipher-suite", { when: { from: "1", is: ["PR_TRUE", 1, true] } }),
    },
  },
};
