import type { Library, Rule } from "../schema";
import { keyLoad } from "../shapes";

const KEY: Rule = { ...keyLoad("ec"), curve: "secp256k1" };

export const secp256k1: Library = {
  id: "secp256k1",
  name: ["coincurve", "secp256k1", "eth-keys", "electrum-ecc"],
  modules: {
    "{coincurve,secp256k1,eth_keys.keys}": { "{Private,Public}Key": KEY },
    coincurve: {
      "{PrivateKey.from_{der,hex,int,pem},PublicKey.from_{point,secret,signature_and_message}}": KEY,
      "PublicKeyXOnly{,.from_secret}": { ...KEY, algorithm: "schnorr" },
      "*#sign_schnorr": { algorithm: "schnorr", curve: "secp256k1", operation: "sign" },
    },
    "pynostr.key": { "{Private,Public}Key": KEY },
    electrum_ecc: { "{ECPrivkey,ECPubkey,ECPrivkey.generate_random_key}": KEY },
  },
};
