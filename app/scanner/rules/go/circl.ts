import { named } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { KEY_LOAD, outputLength } from "../shapes";

const OWNER = arg("$owner");
const hybrid = (parameterSet: string, half: string, more?: Rule): Rule => ({
  algorithm: "ml-kem",
  parameterSet,
  components: [half],
  ...more,
});
const PRE_STANDARD = { note: "Kyber is pre-standard" };
const SIGNER =
  "{GenerateKey,NewKeyFromSeed,Scheme,Sign,SignPh,SignTo,SignWithCtx,Verify,VerifyAny,VerifyPh,VerifyWithCtx}";

const HPKE_KEMS = {
  KEM_P256_HKDF_SHA256: "ECDH-P256-SHA256",
  KEM_P384_HKDF_SHA384: "ECDH-P384-SHA384",
  KEM_P521_HKDF_SHA512: "ECDH-P521-SHA512",
  KEM_X25519_HKDF_SHA256: "X25519-SHA256",
  KEM_X448_HKDF_SHA512: "X448-SHA512",
  KEM_X25519_KYBER768_DRAFT00: "X25519Kyber768Draft00",
  KEM_XWING: "X-Wing",
};

export const circl: Library = {
  id: "circl",
  name: "CIRCL",
  modules: {
    "github.com/cloudflare/circl/kem": {
      "{mlkem.mlkem{512,768,1024},kyber.kyber{512,768,1024},frodo.frodo640shake,sike.sikep{434,503,751}}.{GenerateKeyPair,NewKeyFromSeed,Scheme}":
        { algorithm: OWNER },
      ...named("mlkem.<>.{Public,Private}Key#Unpack", "mlkem{512,768,1024}", { kind: "key", operation: "load" }),
      "xwing.{GenerateKeyPair,DeriveKeyPair}{,Packed}": hybrid("768", "x25519"),
      "xwing.{Scheme,Encapsulate,Decapsulate}": hybrid("768", "x25519"),
      "hybrid.{Kyber512X25519,Kyber768X25519,Kyber768X448,Kyber1024X448,X25519MLKEM768}": { algorithm: NAME },
      "hybrid.P256Kyber768Draft00": hybrid("768", "ecdh", { curve: "P-256", ...PRE_STANDARD }),
      "schemes.ByName": { algorithm: arg(0), purpose: "key-establishment" },
    },
    "github.com/cloudflare/circl/sign": {
      [`{mldsa.mldsa{44,65,87},ed25519,ed448}.${SIGNER}`]: { algorithm: OWNER, operation: NAME },
      [`dilithium.mode{2,3,5}.${SIGNER}`]: { algorithm: arg("$owner", { prefix: "dilithium-" }), operation: NAME },
      // Older versions have a value for each mode.
      "dilithium.Mode{2,3,5}{,AES}": { algorithm: arg("$name", { prefix: "dilithium-" }), reference: true },
      "dilithium.Mode{2,3,5}{,AES}.{GenerateKey,NewKeyFromSeed,Sign,Verify}": {
        algorithm: arg("$owner", { prefix: "dilithium-" }),
        operation: NAME,
      },
      "dilithium.ModeByName": { algorithm: arg(0), purpose: "signature" },
      [`eddilithium2.${SIGNER}`]: {
        algorithm: "ml-dsa",
        parameterSet: "44",
        components: ["ed25519"],
        note: "Dilithium is pre-standard",
      },
      [`eddilithium3.${SIGNER}`]: {
        algorithm: "ml-dsa",
        parameterSet: "65",
        components: ["ed448"],
        note: "Dilithium is pre-standard",
      },
      "slhdsa.GenerateKey": { algorithm: "slh-dsa", parameters: arg(1, { prefix: "slh-dsa-" }), operation: "keygen" },
      "slhdsa.{SHA2,SHAKE}_{128,192,256}{s,f}.Scheme": { algorithm: arg("$owner", { prefix: "slh-dsa-" }) },
      "slhdsa.{SignDeterministic,SignRandomized,Verify}": { algorithm: "slh-dsa", operation: NAME },
      "bls.{KeyGen,Sign,Verify,VerifyAggregate}": { algorithm: "bls", curve: "BLS12-381" },
      "schemes.ByName": { algorithm: arg(0), purpose: "signature" },
    },
    "github.com/cloudflare/circl": {
      "dh.{x25519,x448}.{KeyGen,Shared}": { algorithm: OWNER },
      "pke.kyber.kyber{512,768,1024}.{GenerateKey,NewKeyFromSeed}": { algorithm: OWNER },
      "dh.curve4q.{KeyGen,Shared}": { algorithm: "ecdh" },
      "dh.sidh.{NewPrivateKey,NewSike434,NewSike503,NewSike751}": { algorithm: "sike" },
      "hpke.NewSuite": [
        { algorithm: arg(0, { map: HPKE_KEMS }), purpose: "key-establishment" },
        { algorithm: arg(2), onlyIfKnown: true },
      ],
      "blindsign.blindrsa.New{Client,Signer,Verifier}": { algorithm: "rsa", padding: "pss", purpose: "signature" },
      [`hpke.{${Object.keys(HPKE_KEMS).join()}}.Scheme`]: {
        algorithm: arg("$owner", { map: HPKE_KEMS }),
        purpose: "key-establishment",
      },
      "blindsign.blindrsa.partiallyblindrsa.New{Signer,Verifier}": {
        algorithm: "rsa",
        padding: "pss",
        purpose: "signature",
      },
      "tss.rsa.GenerateKey": { algorithm: "rsa", keySize: arg(1), operation: "keygen" },
      "tss.rsa.{Deal,CombineSignShares}": { algorithm: "rsa", purpose: "signature" },
      "oprf.{GenerateKey,DeriveKey,New{,Verifiable,PartialOblivious}{Client,Server}}": {
        algorithm: "ec",
        curve: arg(0, { strip: "^Suite" }),
      },
      "group.{P256,P384,P521}": { algorithm: "ec", curve: NAME, reference: true },
      "xof.SHAKE{128,256}.New": { algorithm: OWNER, then: { Read: { parameters: outputLength(0) } } },
      "pki.Unmarshal{PEM,PKIX}{Public,Private}Key": KEY_LOAD,
      "cipher.ascon.New": { algorithm: "ascon" },
    },
  },
};
