import { arg, type Library, type Rule, type Rules } from "../schema";
import { KEY_LOAD, RANDOM } from "../shapes";
import { jca } from "./jca";
import { MINA_CHOICES, SSHJ_CHOICES, SSHJ_EXCHANGES } from "./ssh-choices";

const SETTINGS = [
  "kex",
  "server_host_key",
  "PubkeyAcceptedAlgorithms",
  "PubkeyAcceptedKeyTypes",
  "cipher.c2s",
  "cipher.s2c",
  "mac.c2s",
  "mac.s2c",
];
const PROPERTIES = ["kex", "server_host_key", "client_pubkey", "cipher", "mac"].map((name) => `jsch.${name}`);
/** Old algorithms are usually appended to the current list, so each item is read alone. */
const setting = (names: string[]): Rule => ({
  algorithm: arg(1, { decoder: "ssh", otherwise: "ssh", split: "," }),
  when: { from: "0", is: names },
});
const KEY_TYPES = { 1: "DSA", 2: "RSA", 3: "ECDSA", 5: "Ed25519", 6: "Ed448" };

export const jsch: Library = {
  id: "jsch",
  name: "JSch",
  modules: {
    "com.jcraft.jsch": {
      "JSch#getSession": { algorithm: "ssh", returns: "Session" },
      "{JSch#addIdentity,KeyPair.load}": KEY_LOAD,
      "KeyPair.genKeyPair": [
        { algorithm: arg(1, { map: KEY_TYPES }), keySize: arg(2), operation: "keygen", arity: 3 },
        { algorithm: arg(1, { map: KEY_TYPES }), defaults: { keySize: 1024 }, operation: "keygen", arity: 2 },
      ],
      // The settings often pass through a Properties object.
      "{JSch.setConfig,*#setConfig,*#put,*#setProperty}": setting(SETTINGS),
    },
    "": { "System.setProperty": { ...setting(PROPERTIES), needs: "jsch" } },
  },
};

const ENGINES = ["KeyPairGenerator", "KeyFactory", "MessageDigest", "Signature", "Cipher", "Mac", "KeyAgreement"];
const JCA_RULES = { ...jca.modules["java.security"], ...jca.modules["javax.crypto"] };
/** Both libraries have a class that passes a name to `getInstance`, with their chosen provider. */
const JCA_FACTORIES: Rules = Object.fromEntries(
  ENGINES.map((engine) => [`SecurityUtils.get${engine}`, JCA_RULES[`${engine}.getInstance`] ?? []]),
);

/** As the type of a key, these say nothing of SHA-1. */
const SIGNATURE_NAMES = {
  "ssh-rsa": { algorithm: "rsa" },
  "ssh-dss": { algorithm: "dsa" },
  SSH_DSS: { algorithm: "dsa" },
};

const BY_FINGERPRINT: Rule = {
  algorithm: "unknown",
  purpose: "hash",
  operation: "digest",
  note: "The expected fingerprint names the hash",
};

export const sshClients: Library = {
  id: "ssh-clients",
  name: ["Apache MINA SSHD", "SSHJ and Trilead SSH"],
  modules: {
    "org.apache.sshd": {
      "{client.SshClient.setUpDefaultClient,server.SshServer.setUpDefaultServer,client.ClientBuilder.builder,server.ServerBuilder.builder}":
        { algorithm: "ssh" },
      "server.keyprovider.SimpleGeneratorHostKeyProvider": {
        operation: "keygen",
        kind: "key",
        then: { setAlgorithm: { algorithm: arg(0) }, setKeySize: { keySize: arg(0) } },
      },
      "common.{keyprovider.{File,ClassLoadableResource}KeyPairProvider,util.security.SecurityUtils.loadKeyPairIdentities}":
        KEY_LOAD,
      "common.config.keys.{AuthorizedKeyEntry.{parseAuthorizedKeyEntry,readAuthorizedKeys},PublicKeyEntry.parsePublicKeyEntry}":
        KEY_LOAD,
      "*#{decodePrivateKey,loadKeyPairs,getRawPublicKey}": KEY_LOAD,
      "common.config.keys.KeyUtils.getFingerPrint": [
        { algorithm: "sha256", operation: "digest", arity: 1, unlessFileHas: "setDefaultFingerPrintFactory" },
        { algorithm: arg(0), purpose: "hash", operation: "digest", arity: [2, 3] },
      ],
      "common.config.keys.KeyUtils.checkFingerPrint": BY_FINGERPRINT,
      "common.config.keys.KeyUtils.generateKeyPair": {
        algorithm: arg(0, { decoder: ["ssh", "algorithm"], strip: "^SSH_", map: SIGNATURE_NAMES }),
        keySize: arg(1),
        operation: "keygen",
      },
    },
    "org.apache.sshd.common": MINA_CHOICES,
    "org.apache.sshd.common.util{,.security}": JCA_FACTORIES,
    "com.hierynomus.sshj": { ...SSHJ_CHOICES, "userauth.keyprovider.OpenSSHKeyV1KeyFile": KEY_LOAD },
    "net.schmizz.sshj.common": JCA_FACTORIES,
    "net.schmizz.sshj": {
      ...SSHJ_EXCHANGES,
      SSHClient: { algorithm: "ssh" },
      "transport.verification.FingerprintVerifier.getInstance": BY_FINGERPRINT,
      "transport.random.JCERandom{,.Factory}": RANDOM,
      "{SSHClient#loadKeys,common.Buffer.PlainBuffer#readPublicKey,userauth.keyprovider.{OpenSSH,PKCS8,PuTTY}KeyFile}":
        KEY_LOAD,
    },
    "{com.trilead,ch.ethz}.ssh2": {
      Connection: { algorithm: "ssh" },
      "{Connection#authenticateWithPublicKey,crypto.PEMDecoder.decode}": KEY_LOAD,
    },
  },
};
