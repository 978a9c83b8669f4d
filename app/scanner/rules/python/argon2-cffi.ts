import { arg, type Library, type Rule } from "../schema";

const variant = (from: string, fallback?: string): Rule => ({
  algorithm: "argon2",
  parameters: arg(from, { default: fallback, map: { ID: "argon2id", I: "argon2i", D: "argon2d" } }),
});

export const argon2: Library = {
  id: "argon2-cffi",
  name: "argon2-cffi",
  modules: {
    argon2: {
      PasswordHasher: variant("6|type", "ID"),
      "{PasswordHasher.from_parameters,low_level.core}": { algorithm: "argon2" },
      "hash_password{,_raw}": variant("6|type", "I"),
      verify_password: variant("2|type", "I"),
      "*#argon2.{hash,verify}": { algorithm: "argon2" },
      "low_level.hash_secret{,_raw}": variant("6|type"),
      "low_level.verify_secret": variant("2|type"),
    },
  },
};
