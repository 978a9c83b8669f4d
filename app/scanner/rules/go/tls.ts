import { SUITE_NUMBERS } from "./suite-numbers";
import { arg, NAME, type Library, type Read, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad } from "../shapes";
import { expand } from "../table";
import { TLS, tlsWithoutConfig } from "./shapes";
import { CHECK } from "../services";

const CEILING: Rule = { algorithm: arg(0, { decoder: "tls-max-version" }), onlyIfKnown: true };

/** With no certificate file, the server's own `tls.Config` must hold one. Where the file makes that, it is the finding. */
const servesTls = (certificateFile: number): Rule[] => [
  { ...TLS, when: { from: String(certificateFile), is: ["$present"], isNot: [""] } },
  { ...TLS, when: { from: String(certificateFile), is: [""] }, unlessFileHas: "tls.Config{" },
];

/** A list of constants is reported at those, so this reads only one that has a number. */
const numbered = (read: Read, numbers: (string | number)[]): Rule => ({
  algorithm: read,
  when: { from: "0", is: numbers },
  onlyIfKnown: true,
});

export const tls: Library = {
  id: "tls",
  name: ["crypto/tls", "crypto/x509"],
  modules: {
    "crypto/tls": {
      Config: {
        algorithm: "tls",
        version: arg("MinVersion"),
        maxVersion: arg("MaxVersion"),
        then: { MinVersion: { version: arg(0) }, MaxVersion: { maxVersion: arg(0) } },
      },
      "{Config#,*#}MinVersion": { algorithm: arg(0, { decoder: "tls-version" }), onlyIfKnown: true },
      // A ceiling of TLS 1.3 restricts nothing, so beside a floor it would only repeat that finding.
      "{Config#,*#}MaxVersion": [
        { ...CEILING, algorithm: arg(0, { decoder: "tls-max-version", map: { VersionTLS13: null } }) },
        {
          ...CEILING,
          when: { from: "0", is: ["VersionTLS13"], isNot: expand("VersionTLS1{0,1,2}") },
          unlessFileHas: "MinVersion",
        },
      ],
      "{Config#,*#}CipherSuites": numbered(
        arg(0, { decoder: "cipher-suite", map: SUITE_NUMBERS }),
        Object.keys(SUITE_NUMBERS),
      ),
      "{Config#,*#}CurvePreferences": numbered(
        arg(0, { decoder: "tls-group" }),
        [23, 24, 25, 29, 0x11eb, 0x11ec, 0x11ed, 0x6399],
      ),
      Dial: tlsWithoutConfig(2),
      DialWithDialer: tlsWithoutConfig(3),
      Dialer: tlsWithoutConfig("Config"),
      "TLS_*": { algorithm: arg("$name", { decoder: "cipher-suite" }), reference: true, onlyIfKnown: true },
      "{CurveP256,CurveP384,CurveP521,X25519,X25519MLKEM768,SecP256r1MLKEM768,SecP384r1MLKEM1024,MLKEM1024}": {
        algorithm: arg("$name", { decoder: "tls-group" }),
        reference: true,
      },
      // Groups that the toolchain has no name for yet are given by their IANA number.
      CurveID: {
        algorithm: arg(0, { decoder: "tls-group", nearby: true }),
        onlyIfKnown: true,
        // A file that compares with a number is naming a connection's group, and chooses none.
        unlessFileHas: ["case tls.CurveID(", "== tls.CurveID(", "!= tls.CurveID("],
      },
      "{PKCS1With{SHA1,SHA256,SHA384,SHA512},PSSWithSHA{256,384,512}}": {
        algorithm: arg("$name", { prefix: "RSA-" }),
        reference: true,
      },
      "{ECDSAWith{SHA1,P256AndSHA256,P384AndSHA384,P521AndSHA512},Ed25519,MLDSA{44,65,87}}": {
        algorithm: NAME,
        reference: true,
      },
      "{Load,}X509KeyPair": CERTIFICATE_LOAD,
    },
    "net/http": {
      "{ListenAndServeTLS,ServeTLS}": TLS,
      "Server#ListenAndServeTLS": servesTls(0),
      "Server#ServeTLS": servesTls(1),
    },
    "crypto/x509": {
      "{ParseCertificate,ParseCertificates,ParseCertificateRequest}": CERTIFICATE_LOAD,
      "{System,New}CertPool": { ...CERTIFICATE_LOAD, then: { AppendCertsFromPEM: {} } },
      "{CertPool,*}#AppendCertsFromPEM": { ...CERTIFICATE_LOAD, unlessFileHas: "CertPool(" },
      "Parse{PKCS8PrivateKey,PKIXPublicKey}": KEY_LOAD,
      "ParsePKCS1{Private,Public}Key": keyLoad("rsa"),
      ParseECPrivateKey: keyLoad("ec"),
      CreateCertificate: {
        kind: "certificate",
        algorithm: arg(4, { keep: true }),
        purpose: "signature",
        operation: "sign",
      },
      "{Certificate,*}#CheckSignature": { algorithm: arg(0), purpose: "signature", operation: "verify", arity: 3 },
      // Only `Certificate.Verify` takes these.
      VerifyOptions: CHECK,
      "*#CheckSignatureFrom": { algorithm: "unknown", purpose: "signature", operation: "verify" },
      CreateRevocationList: { algorithm: arg(3, { keep: true }), purpose: "signature", operation: "sign" },
      CreateCertificateRequest: {
        kind: "certificate",
        algorithm: arg(2, { keep: true }),
        purpose: "signature",
        operation: "sign",
      },
      "{{MD2,MD5,SHA1,SHA256,SHA384,SHA512}WithRSA,SHA{256,384,512}WithRSAPSS,DSAWithSHA{1,256},ECDSAWithSHA{1,256,384,512},PureEd25519,MLDSA{44,65,87}}":
        {
          algorithm: NAME,
          purpose: "signature",
          reference: true,
        },
      // RFC 1423 derives the key with one round of MD5.
      EncryptPEMBlock: {
        algorithm: arg(4, {
          map: {
            PEMCipherDES: "des-cbc",
            PEMCipher3DES: "3des-cbc",
            PEMCipherAES128: "aes-128-cbc",
            PEMCipherAES192: "aes-192-cbc",
            PEMCipherAES256: "aes-256-cbc",
          },
        }),
        components: ["md5"],
        operation: "encrypt",
      },
      DecryptPEMBlock: { algorithm: "pbkdf1", components: ["md5"], operation: "decrypt" },
    },
  },
};
