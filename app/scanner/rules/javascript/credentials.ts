import { SIGN } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";

const issued = (from: string): Rule => ({
  kind: "certificate",
  algorithm: arg(`${from}.name`),
  components: [arg(`${from}.hash|${from}.hash.name`)],
  purpose: "signature",
  operation: "sign",
});
/** An XML algorithm is a URI that ends in its name. */
const URI = { strip: "^.*#|-mgf1p$|-1_5$" };

export const credentials: Library = {
  id: "credentials",
  name: [
    "sshpk",
    "@peculiar/x509",
    "PKI.js",
    "xml-crypto",
    "xml-encryption",
    "jwk-to-pem",
    "Keypairs",
    "PDF signers",
    "gRPC",
  ],
  modules: {
    sshpk: {
      "parse{,Private}Key": KEY_LOAD,
      parseCertificate: CERTIFICATE_LOAD,
      generatePrivateKey: { algorithm: arg(0), curve: arg("1.curve"), operation: "keygen" },
    },
    "@peculiar/x509": {
      "{X509Certificate,X509Certificates,Pkcs10CertificateRequest}": CERTIFICATE_LOAD,
      "{X509CertificateGenerator.create{,SelfSigned},Pkcs10CertificateRequestGenerator.create}":
        issued("0.signingAlgorithm"),
    },
    "@root/keypairs": {
      generate: { algorithm: arg("0.kty", { default: "EC" }), operation: "keygen" },
      "{import,parse}": KEY_LOAD,
    },
    "{@libpdf/core.{P12,GoogleKms}Signer.create,@signpdf/signer-p12.P12Signer}": {
      "": { algorithm: "unknown", ...SIGN },
    },
    "@root/acme": { create: { algorithm: "unknown", ...SIGN } },
    "@root/csr": { "{csr,create}": { kind: "certificate", algorithm: "unknown", ...SIGN } },
    "@fidm/x509": { "Certificate.fromPEM{,s}": CERTIFICATE_LOAD, "{Public,Private}Key.fromPEM": KEY_LOAD },
    "jwk-to-pem": { "": KEY_LOAD },
    pkijs: { "{Certificate,CertificationRequest,PFX}.fromBER": CERTIFICATE_LOAD },
    "xml-crypto": {
      SignedXml: {
        algorithm: "unknown",
        parameters: arg("0.signatureAlgorithm", URI),
        purpose: "signature",
        then: { signatureAlgorithm: { parameters: arg(0, URI) } },
      },
    },
    "xml-encryption": {
      encrypt: [
        { algorithm: arg("1.encryptionAlgorithm", URI), purpose: "encryption", operation: "encrypt" },
        { algorithm: "rsa", parameters: arg("1.keyEncryptionAlgorithm", URI), purpose: "key-establishment" },
      ],
      decrypt: { algorithm: "rsa", purpose: "key-establishment", operation: "decrypt" },
    },
    "{@grpc/grpc-js,grpc}": { "{credentials,ChannelCredentials,ServerCredentials}.createSsl": { algorithm: "tls" } },
  },
};
