import { SIGN, VERIFY } from "../idioms";
import { CERTIFICATE_LOAD, jose, KEY_LOAD, keyLoad } from "../shapes";
import { arg, type Library } from "../schema";
import { KERBEROS, NTLM, RS256 } from "../services";

const TSIG = arg("$name", { strip: "(?<=\\d)_\\d+$" });

export const services: Library = {
  id: "services",
  name: [
    "acme",
    "Certbot",
    "trustme",
    "Certipy",
    "dnspython",
    "PyGithub",
    "Firebase Admin",
    "requests-ntlm",
    "Kerberos",
    "Zeep",
    "pyjks",
    "sshpubkeys",
  ],
  modules: {
    acme: {
      "client.ClientNetwork": { algorithm: jose("2|alg", { default: "RS256" }), ...SIGN },
      "crypto_util.{make_csr,gen_ss_cert}": {
        kind: "certificate",
        algorithm: "unknown",
        components: ["sha256"],
        ...SIGN,
      },
    },
    "certbot.crypto_util": {
      make_key: {
        algorithm: arg("1|key_type", { default: "rsa" }),
        keySize: arg("0|bits"),
        curve: arg("2|elliptic_curve"),
        operation: "keygen",
      },
      "verify_{renewable_cert{,_sig},signed_payload}": { algorithm: "unknown", ...VERIFY },
      sha256sum: { algorithm: "sha256" },
    },
    // Its keys have been RSA in some versions and ECDSA in others.
    trustme: { CA: { kind: "certificate", algorithm: "unknown", operation: "keygen" } },
    certipy: {
      "Certipy#create_signed_pair": {
        kind: "certificate",
        algorithm: arg("2|cert_type", { default: "RSA" }),
        keySize: arg("3|bits", { default: 2048 }),
        operation: "keygen",
      },
      "Certipy#{create_ca,trust_from_graph}": {
        kind: "certificate",
        algorithm: arg("cert_type", { default: "RSA" }),
        keySize: arg("bits", { default: 2048 }),
        operation: "keygen",
      },
    },
    dns: {
      "tsig.HMAC_{MD5,SHA1,SHA224,SHA256{,_128},SHA384{,_192},SHA512{,_256}}": { algorithm: TSIG, reference: true },
      "tsig.Key": {
        ...keyLoad("hmac"),
        parameters: arg("2|algorithm", { default: "hmac-sha256", strip: "(?<=\\d)[-_]\\d+$" }),
      },
      "tsigkeyring.from_text": keyLoad("hmac"),
      "dnssec.validate{,_rrsig}": { algorithm: "unknown", ...VERIFY },
      "dnssec.make_ds": { algorithm: arg("2|algorithm"), purpose: "hash" },
    },
    github: { "Auth.AppAuth": { ...RS256, ...SIGN }, GithubIntegration: { ...RS256, ...SIGN, arity: [2, 9] } },
    msal: {
      ConfidentialClientApplication: {
        algorithm: "rsa",
        components: ["sha256"],
        ...SIGN,
        when: { from: "client_credential.thumbprint", is: ["$present"] },
        needs: "thumbprint",
      },
    },
    firebase_admin: {
      "auth.verify_{id_token,session_cookie}": { ...RS256, ...VERIFY },
      "auth.create_custom_token": { ...RS256, ...SIGN },
      "credentials.Certificate": keyLoad("rsa"),
    },
    // The server chooses the hash, which is MD5 unless it names another.
    "requests.auth": { HTTPDigestAuth: { algorithm: "unknown", purpose: "hash" } },
    "{kerberos,winkerberos}": { "authGSS{Client,Server}Init": KERBEROS },
    requests_kerberos: { HTTPKerberosAuth: KERBEROS },
    // It signs with RSA and SHA-1, unless it is told otherwise.
    "zeep.wsse{,.signature}": {
      "{,Memory,Binary}Signature": {
        defaults: { algorithm: "rsa", components: ["sha1"] },
        operation: "sign",
        unlessFileHas: "signature_method",
      },
    },
    requests_ntlm: { HttpNtlmAuth: NTLM },
    jks: { "KeyStore.{load,loads}": CERTIFICATE_LOAD, "PrivateKeyEntry.new": KEY_LOAD },
    sshpubkeys: {
      SSHKey: KEY_LOAD,
      "SSHKey#hash_{md5,sha256,sha512}": { algorithm: arg("$name", { strip: "^hash_" }), operation: "digest" },
    },
  },
};
