import { hmacOver, oauth1 } from "../client-options";
import { SIGN } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CHECK, ISSUE, PASSWORD_HASH, U2F } from "../services";
import { jose, RANDOM } from "../shapes";

/** Rodauth's features are switched on by name. */
const feature = (names: string[], rule: Rule): Rule => ({ ...rule, when: { from: "0*", is: names }, needs: "rodauth" });
const DEVISE_JWT = "jwt_authenticatable";

export const signOn: Library = {
  id: "ruby-sign-on",
  name: ["Rodauth", "Clearance", "devise-jwt", "Sinatra", "Signet", "atlassian-jwt", "U2F", "HKDF", "ruby-hmac"],
  modules: {
    "": {
      enable: [
        feature(["argon2"], { algorithm: "argon2" }),
        feature(["otp"], hmacOver("sha1")),
        feature(["webauthn", "webauthn_login"], CHECK),
        { ...feature(["jwt"], ISSUE), unlessFileHas: "jwt_algorithm" },
      ],
      jwt_algorithm: { algorithm: jose(0), purpose: "signature", arity: 1, needs: "rodauth" },
      hmac_secret: { ...hmacOver("sha256"), arity: 1, needs: "rodauth" },
      devise: { ...ISSUE, when: { from: "0*", is: [DEVISE_JWT] }, needs: DEVISE_JWT },
      "{*#,}current_otp": { ...hmacOver("sha1"), arity: 0 },
      "{*#,}{generate_otp_backup_codes!,invalidate_otp_backup_code!}": { algorithm: "bcrypt" },
      // Sinatra signed its session cookie before version 3, and has encrypted it since.
      set: { algorithm: "unknown", when: { from: "0", is: ["session_secret"] }, needs: "session_secret" },
    },
    "Warden.JWTAuth": { "{User,Token}Encoder.new": ISSUE, "{User,Token}Decoder.new": CHECK },
    Clearance: {
      "Token.new": RANDOM,
      "PasswordStrategies.{BCrypt,Argon2}": { algorithm: arg("$name"), reference: true },
      "*#authenticated?": { ...PASSWORD_HASH, arity: 1 },
    },
    Signet: {
      "OAuth1.Client.new": oauth1("signature_method"),
      "OAuth2.Client.new": { ...ISSUE, when: { from: "signing_key", is: ["$present"] }, needs: "signing_key" },
    },
    "Atlassian.Jwt": { encode: { algorithm: jose(2, { default: "HS256" }), ...SIGN } },
    U2F: { "*#{authenticate,register}!": U2F },
    HKDF: { new: { algorithm: "hkdf", components: [arg("algorithm", { default: "sha256" })] } },
    HMAC: { "{MD5,SHA1,SHA256,SHA384,SHA512,RMD160}.{new,digest,hexdigest}": hmacOver(arg("$owner")) },
  },
};
