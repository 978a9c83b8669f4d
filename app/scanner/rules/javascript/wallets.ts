import { keyLoad, RANDOM } from "../shapes";
import type { Library, Rule } from "../schema";

const SECP256K1: Rule = { algorithm: "ecdsa", curve: "secp256k1" };

export const wallets: Library = {
  id: "wallets",
  name: ["ethers", "viem", "web3.js", "Solana", "ecpair", "ethereumjs-util", "tiny-secp256k1", "bip39", "@scure/bip32"],
  modules: {
    "{bip39,@scure/bip39}": {
      generateMnemonic: RANDOM,
      "mnemonicToSeed{,Sync}": { algorithm: "pbkdf2", components: ["sha512"] },
    },
    "{ethereumjs-util,@ethereumjs/util}": { "{ecsign,ecrecover}": SECP256K1 },
    "tiny-secp256k1": {
      "{sign,signRecoverable,verify,recover}": SECP256K1,
      "{sign,verify}Schnorr": { algorithm: "schnorr", curve: "secp256k1" },
    },
    "ethers{,.ethers}": {
      "{Wallet{,.createRandom,.fromPhrase,.fromMnemonic},{,utils.}{SigningKey,verifyMessage,verifyTypedData,recoverAddress}}":
        SECP256K1,
      "{,utils.}keccak256": { algorithm: "keccak", parameterSet: "256" },
    },
    "viem{,/accounts}": {
      generatePrivateKey: { ...SECP256K1, operation: "keygen" },
      "{privateKey,mnemonic}ToAccount": { ...keyLoad("ecdsa"), curve: "secp256k1" },
      "{verify{Message,TypedData},recover{,Message,TypedData}Address}": { ...SECP256K1, operation: "verify" },
    },
    ecpair: {
      "{,ECPairFactory}#{makeRandom,fromWIF,from{Private,Public}Key}": { ...keyLoad("ec"), curve: "secp256k1" },
    },
    bip32: { "{,BIP32Factory#}from{Seed,Base58,PrivateKey,PublicKey}": { ...keyLoad("ec"), curve: "secp256k1" } },
    "web3-eth-accounts": { "{create,sign,signTransaction,recover,privateKeyToAccount}": SECP256K1 },
    web3: { "{,Web3}#eth.accounts.{create,sign,signTransaction,recover,privateKeyToAccount}": SECP256K1 },
    "@solana/web3": { "Keypair.{generate,fromSecretKey,fromSeed}": { algorithm: "ed25519", operation: "keygen" } },
    "@scure/bip32": { "HDKey.from{MasterSeed,ExtendedKey,JSON}": { ...keyLoad("ec"), curve: "secp256k1" } },
  },
};
