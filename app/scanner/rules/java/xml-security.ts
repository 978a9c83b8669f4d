import { arg, type Library, type Read, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";

/** Constants that leave out part of the URI that they stand for. */
const SHORT_NAMES = {
  ALGO_ID_SIGNATURE_RSA: "SHA1withRSA",
  ALGO_ID_SIGNATURE_DSA: "SHA1withDSA",
  ALGO_ID_BLOCKCIPHER_AES128: "AES-128-CBC",
  ALGO_ID_BLOCKCIPHER_AES192: "AES-192-CBC",
  ALGO_ID_BLOCKCIPHER_AES256: "AES-256-CBC",
  AES_128: "AES-128-CBC",
  AES_192: "AES-192-CBC",
  AES_256: "AES-256-CBC",
  ALGO_ID_KEYTRANSPORT_RSA15: "RSAES-PKCS1",
  RSA_v1dot5: "RSAES-PKCS1",
  "http://www.w3.org/2001/04/xmlenc#rsa-1_5": "RSAES-PKCS1",
};

/** An algorithm's URI in XML Signature or XML Encryption, or a constant that holds one. */
export const xmlName = (from: number | string): Read =>
  arg(from, { map: SHORT_NAMES, strip: "^.*#|^ALGO_ID_[A-Z]+_|NOT_RECOMMENDED_|-mgf1p$|(?<=OAEP)_?11$" });

/** WSS4J's constants. */
const WS_SECURITY = {
  RSA: "SHA1withRSA",
  DSA: "SHA1withDSA",
  RSA_SHA1: "SHA1withRSA",
  RSA_SHA256: "SHA256withRSA",
  RSA_SHA512: "SHA512withRSA",
  HMAC_SHA1: "HmacSHA1",
  HMAC_SHA256: "HmacSHA256",
  SHA1: "SHA-1",
  SHA256: "SHA-256",
  TRIPLE_DES: "DES-EDE3-CBC",
  AES_128: "AES-128-CBC",
  AES_256: "AES-256-CBC",
  AES_128_GCM: "AES-128-GCM",
  AES_256_GCM: "AES-256-GCM",
  KEYTRANSPORT_RSA15: "RSAES-PKCS1",
  KEYTRANSPORT_RSAOAEP: "RSA-OAEP",
};

const constant: Rule = { algorithm: xmlName("$name"), reference: true, onlyIfKnown: true };
const CHECK: Rule = { algorithm: "unknown", purpose: "signature", operation: "verify" };
const signsWith = (from: number): Rule => ({
  algorithm: xmlName(from),
  purpose: "signature",
  operation: "sign",
});

export const xmlSecurity: Library = {
  id: "xml-security",
  name: ["Apache Santuario", "OpenSAML", "WSS4J", "OneLogin java-saml"],
  modules: {
    "org.apache.xml.security": {
      "signature.XMLSignature": { algorithm: xmlName(2), arity: [3, 5], purpose: "signature", onlyIfKnown: true },
      "{signature.XMLSignature,algorithms.MessageDigestAlgorithm}.ALGO_ID_*": constant,
      "encryption.XMLCipher.get{,Provider}Instance": { algorithm: xmlName(0), purpose: "encryption" },
    },
    "org.opensaml.{xmlsec.signature.support,xml.signature}": {
      "SignatureConstants.ALGO_ID_*": constant,
      "Signer.signObject{,s}": {
        algorithm: "unknown",
        purpose: "signature",
        operation: "sign",
        unlessFileHas: "setSignatureAlgorithm",
      },
      "SignatureValidator{,.validate}": CHECK,
    },
    "org.opensaml.{xmlsec.encryption.support,xml.encryption}": { "EncryptionConstants.ALGO_ID_*": constant },
    "org.opensaml": {
      "*#setSignatureAlgorithm": { algorithm: xmlName(0), purpose: "signature", operation: "sign" },
      "{saml.,}saml2.encryption.Decrypter": {
        algorithm: "unknown",
        purpose: "key-establishment",
        operation: "decrypt",
      },
      "{saml.,}saml2.encryption.Encrypter": {
        algorithm: "unknown",
        purpose: "key-establishment",
        operation: "encrypt",
        unlessFileHas: "EncryptionConstants",
      },
      "xml.security.SigningUtil.signWithURI": signsWith(1),
      "security.x509.X509Support.decodeCertificate{,s}": CERTIFICATE_LOAD,
      "security.crypto.KeySupport.decode{Private,Public}Key": KEY_LOAD,
    },
    "org.apache.{wss4j.dom,wss4j.common,ws.security}": {
      [`{WSConstants,WSS4JConstants}.{${Object.keys(WS_SECURITY).join()}}`]: {
        algorithm: arg("$name", { map: WS_SECURITY }),
        reference: true,
      },
      "message.WSSecSignature": {
        algorithm: "unknown",
        purpose: "signature",
        operation: "sign",
        unlessFileHas: "setSignatureAlgorithm",
      },
      "message.WSSecEncrypt": [
        { defaults: { algorithm: "aes", keySize: 128 }, unlessFileHas: "setSymmetricEncAlgorithm" },
        {
          defaults: { algorithm: "rsa", padding: "oaep" },
          purpose: "key-establishment",
          unlessFileHas: "setKeyEncAlgo",
        },
      ],
    },
    "com.onelogin.saml2": {
      "{authn.SamlResponse#isValid,Auth#processResponse,util.Util.validate{Sign,MetadataSign,BinarySignature}}": CHECK,
      "util.Util.sign": signsWith(2),
      "util.Util.addSign": signsWith(3),
      "util.Util.decryptElement": { algorithm: "unknown", purpose: "key-establishment", operation: "decrypt" },
      "util.Util.loadCert": CERTIFICATE_LOAD,
      "util.Util.loadPrivateKey": KEY_LOAD,
    },
  },
};
