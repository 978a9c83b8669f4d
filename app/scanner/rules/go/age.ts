import { NAME, type Library, type Rule } from "../schema";
import { CHACHA20_POLY1305, KEY_LOAD, keyLoad } from "../shapes";

const HYBRID: Rule = { algorithm: "ml-kem", parameterSet: "768", components: ["x25519"] };

export const age: Library = {
  id: "age",
  name: ["filippo.io/age", "filippo.io/edwards25519"],
  modules: {
    "filippo.io/age": {
      GenerateX25519Identity: { algorithm: "x25519", operation: "keygen" },
      "ParseX25519{Identity,Recipient}": keyLoad("x25519"),
      GenerateHybridIdentity: { ...HYBRID, operation: "keygen" },
      "ParseHybrid{Identity,Recipient}": { ...KEY_LOAD, ...HYBRID },
      "{En,De}crypt": { ...CHACHA20_POLY1305, operation: NAME },
      "NewScrypt{Identity,Recipient}": { algorithm: "scrypt" },
      "{ParseIdentities,ParseRecipients,agessh.{Parse{Identity,Recipient},NewEncryptedSSHIdentity}}": KEY_LOAD,
      "agessh.NewRSA{Identity,Recipient}": { ...keyLoad("rsa"), padding: "oaep", purpose: "key-establishment" },
      "agessh.NewEd25519{Identity,Recipient}": keyLoad("x25519"),
    },
    "filippo.io/edwards25519": { "Point#SetBytes": keyLoad("ed25519") },
  },
};
