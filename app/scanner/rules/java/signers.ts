import { arg, type Library, type Rule } from "../schema";
import { KEY_LOAD, keyLoad, RANDOM } from "../shapes";

const SECP256K1: Rule = { algorithm: "ecdsa", curve: "secp256k1" };

export const signers: Library = {
  id: "signers",
  name: ["EdDSA-Java", "web3j", "acme4j", "Commons Lang", "kotlin-bip39"],
  modules: {
    "net.i2p.crypto.eddsa": {
      EdDSAEngine: { algorithm: "ed25519" },
      "EdDSA{Private,Public}Key": keyLoad("ed25519"),
      KeyPairGenerator: { algorithm: "ed25519", operation: "keygen" },
    },
    "org.web3j.crypto": {
      "Keys.createEcKeyPair": { ...SECP256K1, operation: "keygen" },
      "{ECKeyPair.create,Keys.deserialize,WalletUtils.loadCredentials}": { ...KEY_LOAD, ...SECP256K1 },
      "Sign.sign{Message,PrefixedMessage,TypedData}": { ...SECP256K1, operation: "sign" },
      "Sign.signed{Message,PrefixedMessage,MessageHash}ToKey": { ...SECP256K1, operation: "verify" },
    },
    "org.shredzone.acme4j.util": {
      "KeyPairUtils.createKeyPair": [
        { algorithm: "ecdsa", curve: "P-384", operation: "keygen", arity: 0 },
        { algorithm: "rsa", keySize: arg(0), operation: "keygen", arity: 1 },
      ],
      "KeyPairUtils.createECKeyPair": { algorithm: "ecdsa", curve: arg(0), operation: "keygen" },
      "KeyPairUtils.readKeyPair": KEY_LOAD,
    },
    "cash.z.ecc.android.bip39": { "*#toSeed": { algorithm: "pbkdf2", components: ["hmac", "sha512"] } },
    "org.apache.commons.lang3": { "Random{,String}Utils.{secure,secureStrong}": RANDOM },
  },
};
