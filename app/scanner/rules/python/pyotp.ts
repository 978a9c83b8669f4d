import { hmacOver } from "../client-options";
import { arg, type Library } from "../schema";
import { RANDOM } from "../shapes";

export const pyotp: Library = {
  id: "pyotp",
  name: ["PyOTP", "oath", "onetimepass"],
  modules: {
    oath: { "{,accept_}{h,t}otp": hmacOver(arg("hash", { default: "sha1" })) },
    onetimepass: { "{get,valid}_{h,t}otp": hmacOver(arg("digest_method", { default: "sha1" })) },
    pyotp: {
      "random_{base32,hex}": RANDOM,
      parse_uri: { algorithm: "hmac" },
      "{,totp.,hotp.}{TOTP,HOTP}": { algorithm: "hmac", components: [arg("2|digest", { default: "sha1" })] },
    },
  },
};
