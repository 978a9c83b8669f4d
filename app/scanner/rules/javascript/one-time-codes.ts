import { arg, type Library, type Rule } from "../schema";
import { RANDOM } from "../shapes";

const code = (from: string): Rule => ({ algorithm: "hmac", components: [arg(from, { default: "sha1" })] });

export const oneTimeCodes: Library = {
  id: "one-time-codes",
  name: ["otpauth", "otplib", "speakeasy", "notp", "totp-generator", "node-2fa", "Oslo"],
  modules: {
    "{otpauth,OTPAuth}": {
      "{TOTP,HOTP}{,.generate,.validate}": code("0.algorithm"),
      "URI.parse": { algorithm: "hmac" },
      Secret: { ...RANDOM, when: { from: "0.buffer", is: ["$absent"] } },
    },
    speakeasy: { "{totp,hotp}{,.verify,.verifyDelta}": code("0.algorithm"), generateSecret: RANDOM },
    "node-2fa": { "{generate,verify}Token": { algorithm: "hmac", components: ["sha1"] }, generateSecret: RANDOM },
    otplib: {
      "{{generate,verify}{,Sync},TOTP,HOTP}": code("0.algorithm"),
      // Before version 13, options that are set elsewhere can name another hash.
      "{authenticator,totp,hotp}.{generate,check,checkDelta,verify}": { algorithm: "hmac" },
      "{,authenticator.}generateSecret": RANDOM,
    },
    "{oslo/otp,@oslojs/otp}": {
      "{{generate,verify}{H,T}OTP,verifyTOTPWithGracePeriod,TOTPController}": {
        algorithm: "hmac",
        components: ["sha1"],
      },
    },
    "totp-generator": { "{,TOTP.generate}": code("1.algorithm") },
    "@epic-web/totp": { "{generate,verify}TOTP": code("0.algorithm") },
    "steam-totp": { "{generate,get}{AuthCode,ConfirmationKey}": { algorithm: "hmac", components: ["sha1"] } },
    notp: { "{totp,hotp}.{gen,verify}": { algorithm: "hmac", components: ["sha1"] } },
  },
};
