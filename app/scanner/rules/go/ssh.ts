import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { KEY_LOAD, keyLoad } from "../shapes";

/** The package's constants, by the names that they stand for. */
const CONSTANTS = {
  KeyAlgoRSA: "ssh-rsa",
  KeyAlgoRSASHA256: "rsa-sha2-256",
  KeyAlgoRSASHA512: "rsa-sha2-512",
  KeyAlgoDSA: "ssh-dss",
  InsecureKeyAlgoDSA: "ssh-dss",
  KeyAlgoECDSA256: "ecdsa-sha2-nistp256",
  KeyAlgoECDSA384: "ecdsa-sha2-nistp384",
  KeyAlgoECDSA521: "ecdsa-sha2-nistp521",
  KeyAlgoED25519: "ssh-ed25519",
  CertAlgoRSAv01: "ssh-rsa",
  CertAlgoRSASHA256v01: "rsa-sha2-256",
  CertAlgoRSASHA512v01: "rsa-sha2-512",
  CertAlgoDSAv01: "ssh-dss",
  InsecureCertAlgoDSAv01: "ssh-dss",
  CertAlgoECDSA256v01: "ecdsa-sha2-nistp256",
  CertAlgoECDSA384v01: "ecdsa-sha2-nistp384",
  CertAlgoECDSA521v01: "ecdsa-sha2-nistp521",
  CertAlgoED25519v01: "ssh-ed25519",
  KeyAlgoSKECDSA256: "ecdsa-sha2-nistp256",
  KeyAlgoSKED25519: "ssh-ed25519",
  KeyExchangeMLKEM768X25519: "mlkem768x25519-sha256",
  KeyExchangeCurve25519: "curve25519-sha256",
  KeyExchangeECDHP256: "ecdh-sha2-nistp256",
  KeyExchangeECDHP384: "ecdh-sha2-nistp384",
  KeyExchangeECDHP521: "ecdh-sha2-nistp521",
  KeyExchangeDH14SHA256: "diffie-hellman-group14-sha256",
  KeyExchangeDH16SHA512: "diffie-hellman-group16-sha512",
  KeyExchangeDHGEXSHA256: "diffie-hellman-group-exchange-sha256",
  InsecureKeyExchangeDH1SHA1: "diffie-hellman-group1-sha1",
  InsecureKeyExchangeDH14SHA1: "diffie-hellman-group14-sha1",
  InsecureKeyExchangeDHGEXSHA1: "diffie-hellman-group-exchange-sha1",
  CipherAES128GCM: "aes128-gcm",
  CipherAES256GCM: "aes256-gcm",
  CipherChaCha20Poly1305: "chacha20-poly1305",
  CipherAES128CTR: "aes128-ctr",
  CipherAES192CTR: "aes192-ctr",
  CipherAES256CTR: "aes256-ctr",
  InsecureCipherAES128CBC: "aes128-cbc",
  InsecureCipherTripleDESCBC: "3des-cbc",
  InsecureCipherRC4: "arcfour",
  InsecureCipherRC4128: "arcfour128",
  InsecureCipherRC4256: "arcfour256",
  HMACSHA256ETM: "hmac-sha2-256",
  HMACSHA512ETM: "hmac-sha2-512",
  HMACSHA256: "hmac-sha2-256",
  HMACSHA512: "hmac-sha2-512",
  HMACSHA1: "hmac-sha1",
  InsecureHMACSHA196: "hmac-sha1-96",
};

const LISTS = "{KeyExchanges,Ciphers,MACs,HostKeyAlgorithms,PublicKeyAuthAlgorithms}";
const choices = (from: string): Rule => ({
  algorithm: arg(from, { decoder: "ssh", map: CONSTANTS }),
  onlyIfKnown: true,
});

const RULES: Rules = {
  "{Client,Server}Config": { algorithm: "ssh" },
  [`{*#,{,Client,Server}Config#{,Config.}}${LISTS}`]: choices("0"),
  // A list often reaches the settings by a way that is out of sight. The names of keys say nothing of a choice.
  [`{${Object.keys(CONSTANTS)
    .filter((name) => !name.includes("Algo"))
    .join()}}`]: { ...choices("$name"), reference: true },
  "Parse{PrivateKey,RawPrivateKey}{,WithPassphrase}": KEY_LOAD,
  "Parse{AuthorizedKey,PublicKey,KnownHosts}": KEY_LOAD,
  MarshalPrivateKeyWithPassphrase: {
    algorithm: "aes",
    keySize: 256,
    mode: "ctr",
    components: ["bcrypt"],
    operation: "encrypt",
  },
  NewSignerWithAlgorithms: choices("1"),
  "knownhosts.HashHostname": { algorithm: "hmac", components: ["sha1"] },
  "knownhosts.New": KEY_LOAD,
  "Certificate#SignCert": { kind: "certificate", algorithm: "unknown", purpose: "signature", operation: "sign" },
  "{Signer#Sign,AlgorithmSigner#SignWithAlgorithm,PublicKey#Verify}": {
    algorithm: "unknown",
    purpose: "signature",
    operation: NAME,
  },
  ParseDSAPrivateKey: keyLoad("dsa"),
  FingerprintLegacyMD5: { algorithm: "md5" },
  FingerprintSHA256: { algorithm: "sha256" },
};

export const ssh: Library = {
  id: "ssh",
  name: "golang.org/x/crypto/ssh",
  modules: { "golang.org/x/crypto/ssh": RULES },
};
