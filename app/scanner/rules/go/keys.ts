import { PKCS11_MECHANISMS } from "../pkcs11-mechanisms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad } from "../shapes";

/** lego's constants for RSA are bare sizes. */
const LEGO_TYPES = Object.fromEntries([2048, 3072, 4096, 8192].map((bits) => [bits, `RSA-${bits}`]));
const BY_ACCOUNT: Rule = { algorithm: "unknown", purpose: "signature", operation: "sign" };
const SECP256K1: Rule = { algorithm: "ecdsa", curve: "secp256k1" };

export const keys: Library = {
  id: "keys",
  name: [
    "client-go",
    "lego",
    "CFSSL",
    "pkcs8",
    "PKCS #11",
    "step",
    "btcec",
    "gmsm",
    "libp2p",
    "acmez",
    "crypto11",
    "piv-go",
    "Tailscale",
    "charmbracelet/keygen",
  ],
  modules: {
    "k8s.io/client-go/util": {
      "keyutil.{PrivateKeyFromFile,PublicKeysFromFile,ParsePrivateKeyPEM,ParsePublicKeysPEM}": KEY_LOAD,
      "keyutil.MakeEllipticPrivateKeyPEM": { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
      "cert.{ParseCertsPEM,CertsFromFile,NewPool,NewPoolFromBytes}": CERTIFICATE_LOAD,
      "cert.GenerateSelfSignedCertKey{,WithFixtures}": {
        kind: "certificate",
        algorithm: "rsa",
        keySize: 2048,
        operation: "keygen",
      },
    },
    "github.com/go-acme/lego/certcrypto": {
      GeneratePrivateKey: { algorithm: arg(0), operation: "keygen" },
      "{EC256,EC384,RSA{2048,3072,4096,8192}}": {
        algorithm: arg("$name", { map: { EC256: "ECDSA-P256", EC384: "ECDSA-P384" } }),
        reference: true,
      },
      KeyType: { algorithm: arg(0, { map: LEGO_TYPES }), kind: "key" },
      ParsePEMPrivateKey: KEY_LOAD,
      "ParsePEM{Certificate,Bundle}": CERTIFICATE_LOAD,
    },
    "github.com/cloudflare/cfssl/helpers": {
      "{Parse{Certificate{,s}PEM,CertificatesDER,SelfSignedCertificatePEM,CSR{,PEM}},Load{PEMCertPool,ClientCertificate}}":
        CERTIFICATE_LOAD,
      "ParsePrivateKeyPEM{,WithPassword}": KEY_LOAD,
      CreateTLSConfig: { algorithm: "tls" },
    },
    "github.com/youmark/pkcs8": {
      "Parse{,PKCS8}PrivateKey": KEY_LOAD,
      ParsePKCS8PrivateKeyRSA: keyLoad("rsa"),
      ParsePKCS8PrivateKeyECDSA: keyLoad("ecdsa"),
    },
    "github.com/miekg/pkcs11": PKCS11_MECHANISMS,
    "go.step.sm/crypto": {
      "keyutil.Generate{Key,KeyPair,Signer}": {
        algorithm: arg(0, { map: { OKP: "Ed25519", oct: { algorithm: "csprng" } } }),
        curve: arg(1),
        keySize: arg(2),
        operation: "keygen",
      },
      "keyutil.GenerateDefault{Key,KeyPair,Signer}": { algorithm: "ec", curve: "P-256", operation: "keygen" },
      "pemutil.{Parse,Read}Certificate{,Bundle,Request}": CERTIFICATE_LOAD,
      "{pemutil.{Parse,ParseKey,ParseDER,ParseSSH,ParseOpenSSHPrivateKey,Read},jose.{Parse,Read}Key{,Set}}": KEY_LOAD,
    },
    "github.com/{btcsuite/btcd/btcec,decred/dcrd/dcrec/secp256k1}": {
      "{NewPrivateKey,GeneratePrivateKey}": { algorithm: "ec", curve: "secp256k1" },
      "{PrivKeyFromBytes,ParsePubKey}": { ...keyLoad("ec"), curve: "secp256k1" },
      GenerateSharedSecret: { algorithm: "ecdh", curve: "secp256k1" },
      "ecdsa.{Sign,SignCompact,RecoverCompact}": SECP256K1,
    },
    "github.com/{tjfoc,emmansun}/gmsm": {
      "sm2.{GenerateKey,Encrypt,Decrypt,Sign,Verify,Sm2Sign,Sm2Verify}": { algorithm: "sm2" },
      "sm3.{New,Sum,Sm3Sum}": { algorithm: "sm3" },
      "sm4.NewCipher": { algorithm: "sm4" },
    },
    "github.com/libp2p/go-libp2p/core/crypto": {
      "GenerateKeyPair{,WithReader}": { algorithm: arg(0), operation: "keygen" },
      GenerateEd25519Key: { algorithm: "ed25519", operation: "keygen" },
      "Unmarshal{Private,Public}Key": KEY_LOAD,
    },
    "github.com/go-acme/lego/lego": {
      NewConfig: { algorithm: "rsa", keySize: 2048, operation: "keygen", unlessFileHas: "KeyType" },
      NewClient: BY_ACCOUNT,
    },
    "github.com/mholt/acmez": { Client: BY_ACCOUNT },
    "github.com/cloudflare/cfssl/csr": {
      "{,Basic}KeyRequest": { algorithm: arg("A|0"), keySize: arg("S|1"), operation: "keygen" },
      "New{,Basic}KeyRequest": { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
    },
    "github.com/{ThalesIgnite,ThalesGroup}/crypto11": {
      "*#GenerateRSAKeyPair": { algorithm: "rsa", keySize: arg(1), operation: "keygen" },
      "*#GenerateRSAKeyPairWith{Label,Attributes}": { algorithm: "rsa", keySize: arg(2), operation: "keygen" },
      "*#GenerateECDSAKeyPair{,WithLabel,WithAttributes}": {
        algorithm: "ecdsa",
        curve: arg("2|1"),
        operation: "keygen",
      },
      "*#FindKeyPair": KEY_LOAD,
    },
    "github.com/go-piv/piv-go/piv": {
      "Algorithm{EC256,EC384,Ed25519,RSA1024,RSA2048}": { algorithm: NAME, reference: true },
    },
    "github.com/charmbracelet/keygen": {
      RSA: { algorithm: "rsa", operation: "keygen", reference: true },
      "{Ed25519,ECDSA}": { algorithm: NAME, operation: "keygen", reference: true },
    },
    "tailscale.com/types/key": { "New{Machine,Node,Disco}": { algorithm: "x25519", operation: "keygen" } },
  },
};
