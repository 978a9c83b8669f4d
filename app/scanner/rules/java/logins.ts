import { arg, type Library, type Rule } from "../schema";
import { CHECK, HTTP_DIGEST, KERBEROS, NTLM, SASL_MECHANISMS } from "../services";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";

/** Where the file builds the decoder or the service, that is the finding. */
const chain = (rule: Rule, ...unlessFileHas: (string | RegExp)[]): Rule => ({ ...rule, unlessFileHas });

/** In a chain, by a method reference, or in a Java or Kotlin lambda. */
const REMEMBER_ME_OFF = /rememberMe\s*(\(\)\s*\.|\(\s*\w+::|[({][\s(]*(\w+\)?\s*->[\s{]*)?(\w+\s*\.\s*)?)disable\b/;

export const logins: Library = {
  id: "logins",
  name: ["HTTP Digest", "NTLM", "Kerberos", "SASL", "Spring Security's filter chain", "Keycloak"],
  modules: {
    "org.springframework.security.config": {
      "*#oauth2ResourceServer": chain(CHECK, "JwtDecoder.with", "JwtDecoders.from", "opaqueToken"),
      "*#saml2Login": CHECK,
      "*#rememberMe": chain(
        { algorithm: "unknown", purpose: "hash", note: "SHA-256 from version 6, and MD5 before" },
        "ememberMeServices",
        "tokenRepository",
        REMEMBER_ME_OFF,
      ),
    },
    "org.springframework.security.web.authentication.www": { DigestAuthenticationFilter: { algorithm: "md5" } },
    "org.apache.{http,hc.client5.http}": { "impl.auth.DigestScheme": HTTP_DIGEST, "auth.NTCredentials": NTLM },
    "jcifs.smb": { "NtlmPasswordAuthenticat{or,ion}": NTLM },
    "org.ietf.jgss": { "*#createContext": KERBEROS },
    "javax.security.sasl": {
      "Sasl.createSasl{Client,Server}": {
        algorithm: arg(0, { map: SASL_MECHANISMS, nearby: true }),
        onlyIfKnown: true,
      },
    },
    "org.keycloak": {
      "TokenVerifier.create": { part: true, returns: "TokenVerifier" },
      "TokenVerifier#{verify,verifySignature}": CHECK,
      "adapters.rotation.AdapterTokenVerifier.verifyToken{,s}": CHECK,
      "common.util.PemUtils.decode{Public,Private}Key": KEY_LOAD,
      "common.util.PemUtils.decodeCertificate": CERTIFICATE_LOAD,
    },
  },
};
