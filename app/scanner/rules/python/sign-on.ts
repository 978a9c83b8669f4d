import { hmacOver } from "../client-options";
import { SIGN, VERIFY } from "../idioms";
import { arg, type Library, type Rule, type Rules } from "../schema";
import { CHECK, ISSUE, RADIUS, RS256, U2F } from "../services";
import { CERTIFICATE_LOAD, jose, KEY_LOAD, keyLoad, RANDOM } from "../shapes";

const DECRYPTS: Rule = { algorithm: "unknown", purpose: "encryption", operation: "decrypt" };
const encrypts = (alg: string, enc: string): Rule[] => [
  { algorithm: jose(alg), operation: "encrypt" },
  { algorithm: jose(enc), operation: "encrypt", onlyIfKnown: true },
];

/** CryptoJWT is a fork of pyjwkest that keeps these classes. */
const JWKEST: Rules = {
  JWS: { algorithm: jose("alg"), purpose: "signature", then: { "{sign,verify}_{compact,json}": {} } },
  JWE: encrypts("alg", "enc"),
  "*#verify_compact{,_verbose}": { ...CHECK, needs: "factory" },
};

/** pyoidc's messages, which idpyoidc took over. */
const MESSAGES: Rules = {
  "*#to_jwt": { algorithm: jose("1|algorithm"), ...SIGN, arity: [1, 4] },
  "*#from_jwt": CHECK,
  "*#to_jwe": encrypts("2|alg", "1|enc"),
  "*#from_jwe": DECRYPTS,
  rndstr: RANDOM,
};

export const signOn: Library = {
  id: "sign-on",
  name: [
    "pyoidc",
    "pyjwkest",
    "CryptoJWT",
    "mozilla-django-oidc",
    "Django OAuth Toolkit",
    "djangosaml2",
    "Python Social Auth",
    "FastAPI Users",
    "python-keycloak",
    "pycognito",
    "ADAL",
    "pkce",
    "python-u2flib-server",
    "pyrad",
  ],
  modules: {
    "{oic,idpyoidc}": MESSAGES,
    oic: {
      // An ID token in the answer has its signature checked.
      "*#{do_access_token_request,verify_id_token,parse_authz}": CHECK,
      "*#add_code_challenge": { algorithm: "unknown", purpose: "hash" },
      "utils.jwt.JWT": { algorithm: jose("sign_alg", { default: "RS256" }), purpose: "signature" },
      "utils.keyio.{keybundle_from_local_file,KeyBundle}": { ...KEY_LOAD, arity: [1, 9] },
      "utils.keyio.{build_keyjar,keyjar_init}": KEY_LOAD,
      "utils.keyio.rsa_init": keyLoad("rsa"),
      "utils.keyio.create_and_store_rsa_key_pair": {
        algorithm: "rsa",
        keySize: arg("2|size", { default: 2048 }),
        operation: "keygen",
      },
      "utils.aes.{{en,de}crypt,AEAD}": { algorithm: "aes" },
      "utils.http_util.{,verify_}cookie_signature": hmacOver("sha1"),
    },
    "{jwkest.{jws,jwe},cryptojwt.{jws.jws,jwe.jwe}}": JWKEST,
    "jwkest.jwk": {
      "{RSAKey,rsa_load,import_rsa_key{,_from_file},pem_cert2rsa}": keyLoad("rsa"),
      ECKey: keyLoad("ec"),
      "{SYMKey,keyrep,load_jwks{,_from_url},KEYS#load_{jwks,from_url,dict}}": KEY_LOAD,
    },
    cryptojwt: {
      "{,jwt.}JWT": { algorithm: jose("sign_alg", { default: "RS256" }), then: { unpack: { operation: "verify" } } },
      "jwk.rsa.new_rsa_key": { algorithm: "rsa", keySize: arg("0|key_size", { default: 2048 }), operation: "keygen" },
      "jwk.{ec.new_ec_key,okp.new_okp_key}": { algorithm: arg("0|crv"), operation: "keygen" },
      "jwk.rsa.{RSAKey,import_rsa_key,import_{private,public}_rsa_key_from_file}": keyLoad("rsa"),
      "jwk.ec.{ECKey,import_ec_key,import_{private,public}_ec_key_from_file}": keyLoad("ec"),
      "{jwk.jwk.key_from_jwk_dict,key_jar.{build_keyjar,init_key_jar}}": KEY_LOAD,
      "jwk.x509.import_public_key_from_cert_file": CERTIFICATE_LOAD,
    },
    "": {
      OIDC_RP_SIGN_ALGO: { algorithm: jose(0), ...VERIFY },
      OAUTH2_PROVIDER: { ...RS256, ...SIGN, when: { from: "0.OIDC_RSA_PRIVATE_KEY", is: ["$present"] } },
    },
    "mozilla_django_oidc.auth": { OIDCAuthenticationBackend: { ...CHECK, unlessFileHas: "OIDC_RP_SIGN_ALGO" } },
    "{djangosaml2.backends.Saml2Backend,social_core.backends.{saml.SAMLAuth,open_id_connect.OpenIdConnectAuth}}": {
      "": CHECK,
    },
    "oauth2_provider.generators": { "generate_client_{id,secret}": RANDOM },
    fastapi_users: {
      "{authentication.JWTStrategy,jwt.generate_jwt}": { algorithm: jose("3|algorithm", { default: "HS256" }) },
      "jwt.decode_jwt": { algorithm: jose("3|algorithms", { default: "HS256" }), operation: "verify" },
    },
    keycloak: { "*#{,a_}decode_token": { ...CHECK, when: { from: "validate", is: ["$absent", true] } } },
    pycognito: { "Cognito#verify_token{,s}": { ...RS256, ...VERIFY }, "aws_srp.AWSSRP": { algorithm: "srp" } },
    adal: { "*#acquire_token_with_client_certificate": { ...RS256, ...SIGN } },
    pkce: { generate_code_verifier: RANDOM, "{generate_pkce_pair,get_code_challenge}": { algorithm: "sha256" } },
    "saml2.server": { "*#create_authn_response": { ...ISSUE, needs: ["sign_response", "sign_assertion"] } },
    "u2flib_server.u2f": { "complete_{registration,authentication}": U2F },
    "pyrad.client": { Client: RADIUS },
  },
};
