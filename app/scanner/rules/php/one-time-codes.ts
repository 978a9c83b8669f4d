import { hmacOver } from "../client-options";
import { RANDOM } from "../shapes";
import { arg, type Library } from "../schema";

const SHA1 = hmacOver("sha1");
const GOOGLE2FA = "{verify,verifyKey,verifyKeyNewer,verifyGoogle2FA,getCurrentOtp}";

export const oneTimeCodes: Library = {
  id: "php-one-time-codes",
  name: ["Google2FA", "OTPHP", "TwoFactorAuth", "scheb/2fa", "christian-riesen/otp"],
  modules: {
    "PragmaRX.{Google2FA,Google2FAQRCode,Google2FALaravel}": {
      [`{Google2FA#,Facade.}${GOOGLE2FA}`]: {
        algorithm: "hmac",
        defaults: { components: ["sha1"] },
        unlessFileHas: "setAlgorithm",
      },
      "Google2FA#setAlgorithm": { algorithm: "hmac", components: arg(0, { decoder: "hash" }) },
      "{Google2FA#,Facade.}generateSecretKey": RANDOM,
    },
    "": {
      [`Google2FA.${GOOGLE2FA}`]: { algorithm: "hmac", defaults: { components: ["sha1"] } },
      "PHPGangsta_GoogleAuthenticator#{getCode,verifyCode}": SHA1,
      "PHPGangsta_GoogleAuthenticator#createSecret": RANDOM,
      "Google2FA.generateSecretKey": RANDOM,
    },
    OTPHP: {
      "{TOTP,HOTP}.{create,createFromSecret,generate}": {
        algorithm: "hmac",
        components: arg("2|digest", { decoder: "hash" }),
        then: { setDigest: { components: arg(0, { decoder: "hash" }) } },
        defaults: { components: ["sha1"] },
      },
      "Factory.loadFromProvisioningUri": { algorithm: "hmac" },
    },
    // Version 3 moved the hash from the fourth argument to the fifth.
    "RobThree.Auth": {
      TwoFactorAuth: [
        { ...SHA1, arity: [0, 3], when: { from: "algorithm", is: ["$absent"] } },
        { ...hmacOver(arg("algorithm|3|4", { decoder: "hash" })), when: { from: "algorithm|3", is: ["$present"] } },
      ],
      "TwoFactorAuth#createSecret": RANDOM,
    },
    "Scheb.TwoFactorBundle": {
      "Model.Totp.TotpConfiguration": hmacOver(arg("1|algorithm", { strip: "^ALGORITHM_" })),
      "Security.TwoFactor.Provider.{Totp.Totp,Google.Google}Authenticator{,Interface}#generateSecret": RANDOM,
      "Security.TwoFactor.Provider.Google.GoogleAuthenticator{,Interface}#checkCode": SHA1,
      "Security.TwoFactor.Provider.Totp.TotpAuthenticator{,Interface}#checkCode": { algorithm: "hmac" },
    },
    Otp: {
      Otp: { algorithm: "hmac", then: { setAlgorithm: { components: arg(0) } }, defaults: { components: ["sha1"] } },
    },
  },
};
