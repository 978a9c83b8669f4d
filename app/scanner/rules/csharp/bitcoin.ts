import { loads, named, SIGN, VERIFY } from "../idioms";
import { type Library, type Rule } from "../schema";
import { RANDOM } from "../shapes";

const CURVE: Rule = { curve: "secp256k1", needs: "NBitcoin" };

export const nbitcoin: Library = {
  id: "nbitcoin",
  name: "NBitcoin",
  modules: {
    "NBitcoin.Crypto": {
      ...named("Hashes.<>", "SHA1 SHA256 SHA512 RIPEMD160 HMACSHA256 HMACSHA512 SipHash"),
      "Hashes.DoubleSHA256{,RawBytes}": { algorithm: "sha256", operation: "digest" },
      "Hashes.Hash160{,RawBytes}": { algorithm: "ripemd160", components: ["sha256"], operation: "digest" },
    },
    NBitcoin: {
      "RandomUtils.Get{Bytes,Int32,Int64,UInt32,UInt64,UInt256}": RANDOM,
      "{,Ext}Key": [
        { algorithm: "ec", ...CURVE, operation: "keygen", arity: 0 },
        loads("ec", { ...CURVE, arity: [1, 5] }),
      ],
      "{{,Ext}PubKey,{Key,ExtKey,ExtPubKey}.Parse,Mnemonic#DeriveExtKey}": loads("ec", CURVE),
      "Key#Sign{,Compact}": { algorithm: "ecdsa", ...CURVE, ...SIGN },
      "{PSBT,*}#Sign{All,WithKeys}": {
        algorithm: "ecdsa",
        ...CURVE,
        ...SIGN,
        note: "Taproot inputs are signed by Schnorr",
      },
      "Key#SignTaproot{Key,Script}Spend": { algorithm: "schnorr", ...CURVE, ...SIGN },
      "PubKey#Verify": { algorithm: "ecdsa", ...CURVE, ...VERIFY },
      "PubKey#GetSharedPubkey": { algorithm: "ecdh", ...CURVE, operation: "keyderive" },
    },
  },
};
