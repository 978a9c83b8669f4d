import { type Library } from "../schema";

export const passwordHashes: Library = {
  id: "ruby-passwords",
  name: ["bcrypt", "argon2 and scrypt for Ruby"],
  modules: {
    BCrypt: {
      "{Password.create,Engine.hash_secret}": { algorithm: "bcrypt", operation: "keyderive" },
      // It wraps a stored hash, for a comparison.
      "Password.new": { algorithm: "bcrypt" },
    },
    Argon2: { "Password.{create,new,verify_password}": { algorithm: "argon2", operation: "keyderive" } },
    SCrypt: {
      "{Password.create,Password.new,Engine.hash_secret,Engine.scrypt}": {
        algorithm: "scrypt",
        operation: "keyderive",
      },
    },
  },
};
