import { keyLoad, NACL_BOX, RANDOM } from "../shapes";
import type { Library, Rule } from "../schema";

const SECP256K1: Rule = { algorithm: "ecdsa", curve: "secp256k1" };

export const wallets: Library = {
  id: "wallets",
  name: [
    "ethers",
    "viem",
    "web3.js",
    "Solana",
    "SIWE",
    "eth-sig-util",
    "eth-crypto",
    "ecpair",
    "ethereumjs-util",
    "tiny-secp256k1",
    "bip39",
    "@scure/bip32",
  ],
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
    "@solana/web3": {
      "Keypair.generate": { algorithm: "ed25519", operation: "keygen" },
      "Keypair.from{SecretKey,Seed}": keyLoad("ed25519"),
    },
    "@solana/{kit,keys,signers}": {
      "generateKeyPair{,Signer}": { algorithm: "ed25519", operation: "keygen" },
      "createKeyPair{,Signer}From{,PrivateKey}Bytes": keyLoad("ed25519"),
      "{signBytes,verifySignature}": { algorithm: "ed25519", purpose: "signature" },
    },
    "{@metamask/,}eth-sig-util": {
      "{personalSign,signTypedData,recover{Personal,Typed}Signature}": SECP256K1,
      "{{en,de}crypt{,Safely},getEncryptionPublicKey}": NACL_BOX,
    },
    "eth-crypto": {
      "{createIdentity,sign,recover,recoverPublicKey}": SECP256K1,
      "{encryptWithPublicKey,decryptWithPrivateKey}": { algorithm: "ecies", curve: "secp256k1" },
    },
    siwe: { "SiweMessage#verify": { ...SECP256K1, operation: "verify" }, generateNonce: RANDOM },
    "@scure/bip32": { "HDKey.from{MasterSeed,ExtendedKey,JSON}": { ...keyLoad("ec"), curve: "secp256k1" } },
  },
};
