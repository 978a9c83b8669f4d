import { arg, type Library, type Rule } from "../schema";
import { RANDOM } from "../shapes";

const ONE_TIME_CODE: Rule = { algorithm: "hmac", components: ["sha1"] };
const hashedBy = (from: string): Rule => ({ algorithm: "hmac", components: arg(from) });

export const oneTimeCodes: Library = {
  id: "one-time-codes",
  name: ["GoogleAuth", "two-factor-auth", "java-totp", "java-otp", "AeroGear OTP", "kotlin-onetimepassword"],
  modules: {
    "com.warrenstrange.googleauth": {
      GoogleAuthenticator: [
        { ...ONE_TIME_CODE, arity: 0 },
        { algorithm: "hmac", arity: 1 },
      ],
    },
    "com.j256.twofactorauth": {
      "TimeBasedOneTimePasswordUtil.{generate{,Current}Number{,String},validateCurrentNumber}{,Hex}": ONE_TIME_CODE,
      "TimeBasedOneTimePasswordUtil.generate{Base32,Hex}Secret": RANDOM,
    },
    "dev.samstevens.totp": {
      "code.DefaultCodeGenerator": { algorithm: "hmac", components: arg(0, { default: "SHA-1" }) },
      "code.HashingAlgorithm.valueOf": { algorithm: arg(0), part: true },
      "{secret.DefaultSecretGenerator,recovery.RecoveryCodeGenerator}": RANDOM,
    },
    "com.eatthepath.otp": {
      HmacOneTimePasswordGenerator: ONE_TIME_CODE,
      TimeBasedOneTimePasswordGenerator: {
        algorithm: arg(2, { default: "HmacSHA1", strip: "^TOTP_ALGORITHM_", otherwise: "hmac" }),
      },
      "TimeBasedOneTimePasswordGenerator.TOTP_ALGORITHM_HMAC_SHA{1,256,512}": {
        algorithm: arg("$name", { strip: "^TOTP_ALGORITHM_" }),
        part: true,
      },
    },
    "de.taimos.totp": { "TOTP.{getOTP,validate}": ONE_TIME_CODE },
    "org.jboss.aerogear.security.otp": { Totp: ONE_TIME_CODE, "api.Base32.random": RANDOM },
    "dev.turingcomplete.kotlinonetimepassword": {
      GoogleAuthenticator: ONE_TIME_CODE,
      TimeBasedOneTimePasswordConfig: hashedBy("3|hmacAlgorithm"),
      HmacOneTimePasswordConfig: hashedBy("1|hmacAlgorithm"),
      "{RandomSecretGenerator,GoogleAuthenticator.createRandomSecret{,AsByteArray}}": RANDOM,
    },
  },
};
