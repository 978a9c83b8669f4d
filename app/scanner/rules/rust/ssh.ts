import { choices } from "../idioms";
import { arg, NAME, type Library, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";

/** russh's constants, by the names that they stand for. */
const EXCHANGES = {
  CURVE25519: "curve25519-sha256",
  CURVE25519_PRE_RFC_8731: "curve25519-sha256",
  MLKEM768X25519_SHA256: "mlkem768x25519-sha256",
  DH_GEX_SHA1: "diffie-hellman-group-exchange-sha1",
  DH_GEX_SHA256: "diffie-hellman-group-exchange-sha256",
  ...Object.fromEntries(
    ["1-sha1", "14-sha1", "14-sha256", "15-sha512", "16-sha512", "17-sha512", "18-sha512"].map((group) => [
      `DH_G${group.toUpperCase().replace("-", "_")}`,
      `diffie-hellman-group${group}`,
    ]),
  ),
  ...Object.fromEntries([256, 384, 521].map((bits) => [`ECDH_SHA2_NISTP${bits}`, `ecdh-sha2-nistp${bits}`])),
};

const KEYS: Rules = {
  "Algorithm.{Ed25519,SkEd25519,Dsa,Ecdsa,Rsa}": {
    algorithm: arg("$name", { strip: "^Sk" }),
    curve: arg("curve", { strip: "^Nist" }),
    components: arg("hash"),
    purpose: "signature",
    reference: true,
  },
  "{Private,Public}Key.{from_openssh,read_openssh_file,from_bytes,from_str}": KEY_LOAD,
  "Certificate.{from_openssh,read_file}": CERTIFICATE_LOAD,
  "PrivateKey.random": { kind: "key", algorithm: arg(1), operation: "keygen" },
};

export const ssh: Library = {
  id: "ssh",
  name: ["russh", "ssh-key", "ssh2"],
  modules: {
    ssh2: {
      "Session.new": { algorithm: "ssh" },
      "Session#method_pref": choices(1, "ssh"),
      "*#userauth_pubkey_{file,memory}": KEY_LOAD,
      "HashType.{Md5,Sha1,Sha256}": { algorithm: NAME, reference: true },
    },
    russh: {
      "{client.connect{,_stream},server.run_stream}": { algorithm: "ssh" },
      [`kex.{${Object.keys(EXCHANGES).join()}}`]: {
        algorithm: arg("$name", { decoder: "ssh", map: EXCHANGES }),
        reference: true,
      },
      "{cipher.{AES_*,TRIPLE_DES_CBC,CHACHA20_POLY1305},mac.HMAC_*}": {
        algorithm: arg("$name", { strip: "_ETM" }),
        reference: true,
      },
    },
    "{russh.keys,russh_keys}": {
      ...KEYS,
      "{{load,decode}_secret_key,load_public_key,parse_public_key_base64}": KEY_LOAD,
      load_openssh_certificate: CERTIFICATE_LOAD,
    },
    "ssh_key{,.private,.public}": {
      ...KEYS,
      "RsaKeypair.random": { algorithm: "rsa", keySize: arg(1), operation: "keygen" },
      "Ed25519Keypair.random": { algorithm: "ed25519", operation: "keygen" },
    },
  },
};
