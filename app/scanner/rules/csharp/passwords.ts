import { named } from "../idioms";
import type { Library } from "../schema";

export const passwords: Library = {
  id: "password-hashing",
  name: ["BCrypt.Net", "Konscious and Isopoh Argon2", "Scrypt.NET", "CryptSharp", "SRP.NET"],
  modules: {
    "{BCrypt.Net,BCryptNet}": {
      // After `using BCrypt.Net`, the start of the full name looks like the class.
      "BCrypt{,.Net.BCrypt}.{{,Enhanced}{HashPassword,Verify},ValidateAnd{ReplacePassword,UpgradeHash}}": {
        algorithm: "bcrypt",
        operation: "keyderive",
      },
    },
    Scrypt: { ScryptEncoder: { algorithm: "scrypt", operation: "keyderive" } },
    "CryptSharp.Utility": { "SCrypt.{ComputeDerivedKey,GetStream}": { algorithm: "scrypt", operation: "keyderive" } },
    "Konscious.Security.Cryptography": named("<>", "Argon2id Argon2i Argon2d", { operation: "keyderive" }),
    "Isopoh.Cryptography.Argon2": { "Argon2{,.Hash,.Verify}": { algorithm: "argon2", operation: "keyderive" } },
    SecureRemotePassword: { "Srp{Client,Server}": { algorithm: "srp" } },
  },
};
