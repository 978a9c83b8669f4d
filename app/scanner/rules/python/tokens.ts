import { named } from "../idioms";
import { arg, type Library } from "../schema";
import { CHECK, ISSUE, RS256 } from "../services";
import { jose, KEY_LOAD, keyLoad, RANDOM } from "../shapes";
import { SCHEMES } from "./password-schemes";

const PASETO_PUBLIC = { 1: "RSA-PSS-SHA384", 2: "Ed25519", 3: "ES384", 4: "Ed25519" };
const PASETO_LOCAL = { 1: "AES-256-CTR", 2: "XChaCha20-Poly1305", 3: "AES-256-CTR", 4: "XChaCha20" };

export const tokens: Library = {
  id: "tokens",
  name: [
    "Flask-JWT-Extended",
    "Flask-Security",
    "google-auth",
    "SignXML",
    "xmlsec",
    "py_webauthn",
    "python-fido2",
    "pywebpush",
    "OAuthLib",
    "python3-saml",
    "PySAML2",
    "dkimpy",
    "signedjson",
    "PyMacaroons",
    "PySETO",
  ],
  modules: {
    // The application's settings choose the algorithm.
    "": {
      "{,*#}SECURITY_PASSWORD_HASH": { algorithm: arg(0, { map: { ...SCHEMES, plaintext: null } }), purpose: "kdf" },
    },
    flask_jwt_extended: {
      "*#JWT_{ALGORITHM,DECODE_ALGORITHMS}": { algorithm: jose(0) },
      "create_{access,refresh}_token": ISSUE,
      "{decode_token,verify_jwt_in_request}": CHECK,
    },
    "flask_security{,.utils}": {
      "{hash,encrypt,verify,verify_and_update}_password": { algorithm: "unknown", purpose: "kdf" },
    },
    pyseto: {
      "Key.new": [
        {
          ...KEY_LOAD,
          algorithm: arg("0|version", { map: PASETO_PUBLIC }),
          when: { from: "1|purpose", is: ["public"] },
        },
        { ...KEY_LOAD, algorithm: arg("0|version", { map: PASETO_LOCAL }), when: { from: "1|purpose", is: ["local"] } },
      ],
      "Key.from_{paserk,asymmetric_key_params}": KEY_LOAD,
    },
    "google.auth.crypt": {
      "RSA{Signer,Verifier}.from_{string,service_account_info,service_account_file}": {
        ...keyLoad("rsa"),
        purpose: "signature",
      },
    },
    "google.auth.jwt": {
      encode: ISSUE,
      decode: { ...CHECK, when: { from: "1|certs", is: ["$present"] } },
    },
    "google.oauth2.service_account": { "{,IDToken}Credentials.from_service_account_{info,file}": KEY_LOAD },
    "google.oauth2.id_token": { "verify_{,oauth2_,firebase_}token": CHECK },
    signxml: {
      XMLSigner: {
        algorithm: arg("1|signature_algorithm", { default: "rsa-sha256" }),
        purpose: "signature",
        operation: "sign",
      },
      XMLVerifier: CHECK,
    },
    xmlsec: {
      "Key.from_{file,memory}": KEY_LOAD,
      "constants.Transform{{Rsa,Dsa,Ecdsa,Hmac}{Sha1,Sha224,Sha256,Sha384,Sha512,Md5},Sha{1,224,256,384,512},Md5,Aes{128,192,256}{Cbc,Gcm},Des3Cbc,RsaOaep,RsaPkcs1}":
        { algorithm: arg("$name", { strip: "^Transform" }), reference: true },
    },
    "saml2.xmldsig": {
      ...named("SIG_<>", "{RSA,ECDSA}_SHA{1,224,256,384,512} DSA_SHA{1,256} RSA_MD5", {
        purpose: "signature",
        reference: true,
      }),
      ...named("DIGEST_<>", "MD5 SHA{1,224,256,384,512} RIPEMD160", { reference: true }),
    },
    "onelogin.saml2.constants.OneLogin_Saml2_Constants": {
      ...named("<>", "RSA_SHA{1,256,384,512} DSA_SHA1", { purpose: "signature", reference: true }),
      ...named("<>", "SHA{1,256,384,512}", { reference: true }),
    },
    "oauth2client.service_account": {
      "ServiceAccountCredentials.from_{json_keyfile_{name,dict},p12_keyfile{,_buffer}}": keyLoad("rsa"),
    },
    webauthn: {
      "{verify_{authentication,registration}_response,WebAuthn{Assertion,Registration}Response#verify}": CHECK,
    },
    "webauthn.helpers.cose": {
      ...named(
        "COSEAlgorithmIdentifier.<>",
        "ECDSA_SHA_{256,512} RSASSA_PSS_SHA_{256,384,512} RSASSA_PKCS1_v1_5_SHA_{1,256,384,512} EDDSA",
        { purpose: "signature", reference: true },
      ),
    },
    "fido2.server": { "{,U2F}Fido2Server#{authenticate,register}_complete": CHECK },
    dkim: {
      "{sign,arc_sign}": {
        algorithm: arg("signature_algorithm", { default: "rsa-sha256" }),
        purpose: "signature",
        operation: "sign",
      },
      "{verify,arc_verify}": CHECK,
    },
    signedjson: {
      "key.generate_signing_key": { algorithm: "ed25519", operation: "keygen" },
      "key.{decode_{signing_key_base64,verify_key_base64,verify_key_bytes},read_{,old_}signing_keys}":
        keyLoad("ed25519"),
      "sign.sign_json": { algorithm: "ed25519", operation: "sign" },
      "sign.verify_signed_json": { algorithm: "ed25519", operation: "verify" },
    },
    pymacaroons: { "{Macaroon,Verifier#verify}": { algorithm: "hmac", components: ["sha256"] } },
    py_vapid: {
      "Vapid{,01,02}#generate_keys": { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
      "Vapid{,01,02}.from_{file,string,pem,raw,der}": { ...keyLoad("ecdsa"), curve: "P-256" },
    },
    "oauthlib.common": {
      "generate_{token,client_id,nonce}": RANDOM,
      "{generate,verify}_signed_token": { ...RS256, purpose: "signature" },
    },
    "saml2.s_utils": { "{rndstr,rndbytes,sid}": RANDOM },
    authheaders: { "{check_{dkim,arc},authenticate_message}": CHECK, sign_message: ISSUE },
    "onelogin.saml2": {
      "*#process_{response,slo}": CHECK,
      "utils.OneLogin_Saml2_Utils.validate_{,binary_,metadata_}sign": CHECK,
      // The default hash depends on the version.
      "utils.OneLogin_Saml2_Utils.{add_sign,sign_binary}": ISSUE,
      "utils.OneLogin_Saml2_Utils.calculate_x509_fingerprint": { algorithm: arg("1|alg", { default: "sha1" }) },
    },
    "saml2.client": { "*#parse_authn_request_response": CHECK },
    pywebpush: { "{webpush,webpush_async,WebPusher}": { algorithm: "ecdh", curve: "P-256" } },
  },
};
