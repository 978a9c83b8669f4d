import type { Library } from "../schema";
import { jose } from "../shapes";

export const jsonwebtoken: Library = {
  id: "jsonwebtoken",
  name: "jsonwebtoken",
  modules: {
    jsonwebtoken: {
      // The header is merged last, and its `alg` is the one that signs.
      "sign{,Async}": { algorithm: jose("2.header.alg|2.algorithm", { default: "HS256" }), operation: "sign" },
      "verify{,Async}": { algorithm: jose("2.algorithms"), operation: "verify" },
    },
  },
};
