import { loads, SIGN } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";

const RSA_SIZES = { _2048: 2048, _3072: 3072, _4096: 4096 };
const PARSERS = ["rustls_pemfile", "rustls_native_certs", "rcgen", "from_pem_"];
/** Bytes that a parser or a generator gave were reported there. */
const ofBytes = (rule: Rule): Rule[] => [
  { ...rule, when: { from: "0", is: ["fs.read"] } },
  { ...rule, when: { from: "0", is: ["$present"], isNot: ["fs.read"] }, unlessFileHas: PARSERS },
];
const ACME_ACCOUNT: Rule = { algorithm: "ecdsa", curve: "P-256", purpose: "signature" };
const PEM = "{from_pem_{file,slice,reader},pem_{file,slice,reader}_iter}";

/** Crates that read or make certificates and their keys. */
export const CERTIFICATES: Library["modules"] = {
  rustls_pemfile: {
    certs: CERTIFICATE_LOAD,
    "{private_key,{pkcs8,rsa,ec}_private_keys,read_one,read_all}": KEY_LOAD,
  },
  "{rustls.pki_types,rustls_pki_types}": {
    [`CertificateDer.${PEM}`]: CERTIFICATE_LOAD,
    [`Private{,Pkcs8}KeyDer.${PEM}`]: KEY_LOAD,
    "CertificateDer.{from,from_slice}": ofBytes(CERTIFICATE_LOAD),
    "Private{,Pkcs8}KeyDer.{from,try_from}": ofBytes(KEY_LOAD),
    "PrivatePkcs1KeyDer.from": ofBytes(loads("rsa")),
    "PrivateSec1KeyDer.from": ofBytes(loads("ec")),
    [`PrivatePkcs1KeyDer.${PEM}`]: loads("rsa"),
    [`PrivateSec1KeyDer.${PEM}`]: loads("ec"),
  },
  // Before version 0.22, rustls had these types itself.
  rustls: { Certificate: ofBytes(CERTIFICATE_LOAD), PrivateKey: ofBytes(KEY_LOAD) },
  instant_acme: {
    // The versions that have these functions sign with P-256 alone. A builder's provider can choose another key.
    "Account.create{,_with_http}": { ...ACME_ACCOUNT, operation: "keygen" },
    "Account.from_{credentials,credentials_and_http,parts}": loads("ecdsa", ACME_ACCOUNT),
    "Account.builder{,_with_http}": { algorithm: "unknown", purpose: "signature" },
  },
  "{rustls_acme,tokio_rustls_acme}": {
    "AcmeConfig.new{,_with_provider,_with_client_config}": { ...ACME_ACCOUNT, operation: "keygen" },
  },
  webpki_roots: { TLS_SERVER_ROOTS: { ...CERTIFICATE_LOAD, reference: true } },
  "x509_parser{,.prelude}": {
    "{parse_x509_certificate,{,certificate.}X509Certificate.from_der,{,certification_request.}X509CertificationRequest.from_der}":
      CERTIFICATE_LOAD,
  },
  rustls_native_certs: { load_native_certs: CERTIFICATE_LOAD },
  rcgen: {
    "{KeyPair.generate,generate_simple_self_signed}": { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
    "KeyPair.generate_for": { algorithm: arg(0), operation: "keygen" },
    "KeyPair.generate_rsa_for": { algorithm: arg(0), keySize: arg(1, { map: RSA_SIZES }), operation: "keygen" },
    "KeyPair.from_{,pkcs8_}{pem,der}_and_sign_algo": loads(arg(1)),
    "{{CertificateParams,Issuer}.from_ca_cert,CertificateSigningRequestParams.from}_{pem,der}": CERTIFICATE_LOAD,
    // Before version 0.13, the parameters named the algorithm and this call made the key.
    "CertificateParams.{new,default}": {
      part: true,
      then: { alg: { algorithm: arg(0) } },
      defaults: { algorithm: "ecdsa", curve: "P-256", components: ["sha256"] },
    },
    "Certificate.from_params": { kind: "certificate", algorithm: arg(0), purpose: "signature" },
    "CertificateParams#self_signed": {
      kind: "certificate",
      algorithm: arg(0, { keep: true }),
      purpose: "signature",
      operation: "sign",
    },
    "{CertificateParams,*}#signed_by": { kind: "certificate", algorithm: "unknown", ...SIGN },
    "{KeyPair.{from_pem,from_der,try_from},SubjectPublicKeyInfo.from_{pem,der}}": KEY_LOAD,
    "PKCS_*": { algorithm: arg("$match"), reference: true, onlyIfKnown: true },
  },
  pkcs8: { "{,Encrypted}PrivateKeyInfo{,Ref}.{from_der,try_from}": KEY_LOAD },
  "x509_parser.pem": { "{parse_x509_pem,Pem.{read,iter_from_{buffer,reader}}}": CERTIFICATE_LOAD },
  "{webpki,rustls_webpki}": { "EndEntityCert.try_from": CERTIFICATE_LOAD },
  rustls_platform_verifier: {
    "Verifier.new{,_with_extra_roots}": CERTIFICATE_LOAD,
    "tls_config{,_with_provider}": { algorithm: "tls" },
  },
};
