import { arg, type Library, type Rule } from "../schema";
import { outputLength, RANDOM } from "../shapes";

/** Variants that leave the scheme and its strength as they are. */
const VARIANT = "[-_]ext[mM]u$|(?<=^|alg_)e(?=[fF]rodo)|(?<=slh_dsa_|SLH_DSA_)\\w+_(prehash|PREHASH)_";
const KEM: Rule = { algorithm: arg(0, { strip: VARIANT }), purpose: "key-establishment" };
const SIGNATURE: Rule = { algorithm: arg(0, { strip: VARIANT }), purpose: "signature" };
const spelledOut = arg("$match", { strip: VARIANT });

export const liboqs: Library = {
  id: "liboqs",
  name: "liboqs",
  modules: {
    "": {
      OQS_KEM_new: KEM,
      OQS_SIG_new: SIGNATURE,
      OQS_SIG_STFL_new: { ...SIGNATURE, algorithm: arg(0, { strip: "^OQS_SIG_STFL_alg_|[-_](sha|SHA).*" }) },
      "OQS_{KEM,SIG}_*_{new,keypair,keypair_derand}": { algorithm: spelledOut, operation: "keygen", onlyIfKnown: true },
      "OQS_KEM_*_encaps{,_derand}": { algorithm: spelledOut, operation: "encapsulate" },
      "OQS_KEM_*_decaps": { algorithm: spelledOut, operation: "decapsulate" },
      "OQS_SIG_*_sign{,_with_ctx_str}": { algorithm: spelledOut, operation: "sign", onlyIfKnown: true },
      "OQS_SIG_*_verify{,_with_ctx_str}": { algorithm: spelledOut, operation: "verify", onlyIfKnown: true },
      OQS_SHA3_shake256: { algorithm: "shake", parameterSet: "256", parameters: outputLength(1), operation: "digest" },
      OQS_randombytes: RANDOM,
    },
    oqs: { KeyEncapsulation: KEM, Signature: { ...SIGNATURE, needs: "oqs" } },
  },
};
