import { randomBytes } from "../shapes";
import { arg, type Library } from "../schema";

export const liboqs: Library = {
  id: "liboqs",
  name: "liboqs-python",
  modules: {
    "oqs.rand": { randombytes: randomBytes(arg(0)) },
    "oqs{,.oqs}": {
      KeyEncapsulation: { algorithm: arg("0|alg_name"), purpose: "key-establishment" },
      Signature: { algorithm: arg("0|alg_name"), purpose: "signature" },
      StatefulSignature: { algorithm: arg("0|alg_name", { strip: "(MT)?[-_].*" }), purpose: "signature" },
    },
  },
};
