import { arg, type Library, type Rule } from "../schema";
import { ISSUE } from "../services";
import { COSE_IDS } from "./sessions";

/** The same calls fetch passwords and one-time codes, so options that are made elsewhere need a second sign. */
const WITH_PUBLIC_KEY: Rule = {
  when: { from: "0.publicKey", is: ["$present"] },
  unlessFileHas: /^(?![^]*(publicKey|webauthn|passkey))/i,
};

export const webauthn: Library = {
  id: "webauthn",
  name: "WebAuthn",
  modules: {
    navigator: {
      "credentials.create": {
        ...WITH_PUBLIC_KEY,
        algorithm: arg("0.publicKey.pubKeyCredParams.*.alg", { decoder: ["jose", "algorithm"], map: COSE_IDS }),
        purpose: "signature",
        operation: "keygen",
      },
      "credentials.get": { ...WITH_PUBLIC_KEY, ...ISSUE },
    },
  },
};
