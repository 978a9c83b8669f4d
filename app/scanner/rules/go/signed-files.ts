import { SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad, randomBytes } from "../shapes";

const BY_KEY: Rule = { algorithm: "unknown", purpose: "signature", operation: NAME };
const OPENPGP: Rule = { algorithm: "unknown", note: "The OpenPGP keys choose the algorithms" };
const ENCRYPTS: Rule = { ...OPENPGP, purpose: "key-establishment", operation: NAME };
const SIGNS: Rule = { ...OPENPGP, purpose: "signature", operation: NAME };
const ROLES = "{Signer,Verifier,SignerVerifier}";
const schemeByName = arg("$name", { strip: "^(Load|New(Default)?)|(ph)?(Signer|Verifier)+$" });
const DNSSEC = { RSASHA1NSEC3SHA1: "SHA1withRSA", ECDSAP256SHA256: "ES256", ECDSAP384SHA384: "ES384" };

export const signedFiles: Library = {
  id: "signed-files",
  name: ["GopenPGP", "Minisign", "Sigstore", "sshsig", "pkcs7", "goxmldsig", "miekg/dns", "gpgme"],
  modules: {
    "github.com/ProtonMail/gopenpgp/crypto": {
      "{NewKey{,FromArmored,FromReader,FromArmoredReader},NewPrivateKeyFromArmored,NewKeyRingFromBinary}": KEY_LOAD,
      GenerateKey: { algorithm: arg(2), keySize: arg(3), operation: "keygen" },
      RandomToken: randomBytes(arg(0)),
      NewKeyRing: { part: true, returns: "KeyRing" },
      "KeyRing#{En,De}crypt{,Stream,Attachment,SessionKey}": ENCRYPTS,
      "KeyRing#{Sign,Verify}Detached{,Stream}": SIGNS,
      "{En,De}cryptMessageWithPassword": { algorithm: "unknown", purpose: "encryption", operation: NAME },
      "PGP{,WithProfile}": { part: true, returns: "PGPHandle" },
      "PGPHandle#{En,De}cryption": { algorithm: "unknown", purpose: "encryption", operation: NAME },
      "PGPHandle#{Sign,Verify}": SIGNS,
      "PGPHandle#KeyGeneration": { ...KEY_LOAD, operation: "keygen" },
    },
    "github.com/ProtonMail/gopenpgp/helper": {
      GenerateKey: { algorithm: arg(3), keySize: arg(4), operation: "keygen" },
      "{{En,De}crypt{,Binary}MessageArmored,{EncryptSign,DecryptVerify}MessageArmored}": ENCRYPTS,
      "{En,De}cryptMessageWithPassword": { algorithm: "unknown", purpose: "encryption", operation: NAME },
      "{Sign,Verify}CleartextMessage{,Armored}": SIGNS,
    },
    "{aead.dev,github.com/aead}/minisign": {
      GenerateKey: { algorithm: "ed25519", operation: "keygen" },
      "{,Reader#}{Sign,SignWithComments,Verify}": { algorithm: "ed25519", operation: NAME },
      "{{Private,Public}KeyFromFile,DecryptKey}": keyLoad("ed25519"),
    },
    "github.com/jedisct1/go-minisign": {
      "{NewPublicKey{,FromFile},DecodePublicKey}": { ...keyLoad("ed25519"), returns: "PublicKey" },
      "PublicKey#Verify{,FromFile}": { algorithm: "ed25519", operation: "verify" },
    },
    "github.com/sigstore/sigstore/pkg": {
      [`signature.Load{ECDSA,RSAPKCS1v15,RSAPSS}${ROLES}`]: {
        algorithm: schemeByName,
        components: arg(1),
        purpose: "signature",
      },
      [`signature.{LoadED25519{,ph}${ROLES},New{,Default}{ECDSA,ED25519{,ph},RSAPKCS1v15,RSAPSS}SignerVerifier}`]: {
        algorithm: schemeByName,
        purpose: "signature",
      },
      [`signature.Load{,Default}${ROLES}{,WithOpts,FromPEMFile}`]: { algorithm: "unknown", purpose: "signature" },
      "cryptoutils.UnmarshalPEMTo{Private,Public}Key": KEY_LOAD,
      "cryptoutils.{Unmarshal,Load}CertificatesFromPEM": CERTIFICATE_LOAD,
      "cryptoutils.GeneratePEMEncodedECDSAKeyPair": { algorithm: "ecdsa", curve: arg(0), operation: "keygen" },
      "cryptoutils.GeneratePEMEncodedRSAKeyPair": { algorithm: "rsa", keySize: arg(0), operation: "keygen" },
    },
    "github.com/{hiddeco,42wim}/sshsig": { "{Sign,Verify}": BY_KEY },
    "{go.mozilla.org,github.com/smallstep,github.com/fullsailor,github.com/digitorus}/pkcs7": {
      NewSignedData: {
        algorithm: "unknown",
        ...SIGN,
        then: { SetDigestAlgorithm: { components: arg(0, { strip: "^OIDDigestAlgorithm" }) } },
      },
      Parse: { part: true, returns: "PKCS7" },
      "PKCS7#Verify{,WithChain,WithChainAtTime}": { algorithm: "unknown", ...VERIFY },
      "{Encrypt,PKCS7#Decrypt}": { algorithm: "rsa", purpose: "key-establishment", operation: NAME },
      "EncryptionAlgorithm{DESCBC,AES{128,256}{CBC,GCM}}": {
        algorithm: arg("$name", { strip: "^EncryptionAlgorithm" }),
        reference: true,
      },
    },
    "github.com/russellhaering/goxmldsig": {
      "New{,Default}SigningContext": { algorithm: "unknown", ...SIGN, unlessFileHas: "SignatureMethod" },
      NewDefaultValidationContext: { algorithm: "unknown", ...VERIFY },
      "{RSA,ECDSA}SHA{1,256,384,512}SignatureMethod": {
        algorithm: arg("$name", { strip: "SignatureMethod" }),
        purpose: "signature",
        reference: true,
      },
    },
    "github.com/miekg/dns": {
      "Hmac{MD5,SHA1,SHA224,SHA256,SHA384,SHA512}": { algorithm: NAME, reference: true },
      DNSKEY: { kind: "key", algorithm: arg("Algorithm", { map: DNSSEC }), onlyIfKnown: true },
      "RRSIG#{Sign,Verify}": BY_KEY,
      "DNSKEY#{New,Read}PrivateKey": KEY_LOAD,
      HashName: { algorithm: "sha1", operation: "digest" },
    },
    "github.com/proglottis/gpgme": {
      New: { part: true, returns: "Context" },
      "Context#{Encrypt,Decrypt,DecryptVerify}": ENCRYPTS,
      "Context#{Sign,Verify}": SIGNS,
      "Context#Import": KEY_LOAD,
    },
  },
};
