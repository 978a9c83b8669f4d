import { arg, type Library } from "../schema";

export const argon2: Library = {
  id: "argon2",
  name: ["argon2", "@node-rs/argon2", "argon2-browser"],
  modules: {
    argon2: {
      hash: {
        algorithm: "argon2",
        parameters: arg("1.type", { default: "argon2id", map: { 0: "argon2d", 1: "argon2i", 2: "argon2id" } }),
      },
      "*#argon2.{hash,verify}": { algorithm: "argon2" },
      verify: { algorithm: "argon2" },
    },
    "@node-rs/argon2": { "{hash,hashRaw,verify}{,Sync}": { algorithm: "argon2" } },
    "argon2-browser": { "{hash,verify}": { algorithm: "argon2" } },
  },
};
