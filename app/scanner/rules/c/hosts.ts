import { choices, named } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";

const digest = (algorithm: Rule["algorithm"]): Rule => ({ algorithm, purpose: "hash", operation: "digest" });
/** A field of libwebsockets' settings, unless it is cleared. */
const assigned = (rule: Rule): Rule => ({ ...rule, when: { from: "0", is: ["$present"] }, needs: "lws_" });
const hmac = (from: number, strip: string): Rule => ({
  algorithm: "hmac",
  components: arg(from, { strip }),
  operation: "tag",
});

/** What servers, frameworks and SDKs offer to the code that is built on them. */
export const hosts: Library = {
  id: "hosts",
  name: ["Apache httpd", "PostgreSQL", "libwebsockets", "Trantor", "AWS SDK", "Arduino", "CUPS", "libtorrent"],
  modules: {
    "": {
      "{ap_md5{,_binary,digest},pg_md5_{hash,binary,encrypt}}": digest("md5"),
      pg_cryptohash_create: digest(arg(0, { strip: "^PG_" })),
      pg_hmac_create: hmac(0, "^PG_"),
      lws_SHA1: digest("sha1"),
      lws_genhash_init: digest(arg(1, { strip: "^LWS_GENHASH_" })),
      lws_genhmac_init: hmac(1, "^LWS_GENHMAC_"),
      "*#{{,client_}ssl_{cert,ca}_filepath,{client,server}_ssl_{cert,ca}_mem}": assigned(CERTIFICATE_LOAD),
      "*#{{,client_}ssl_private_key_filepath,client_ssl_key_mem,server_ssl_private_key_mem}": assigned(KEY_LOAD),
      "*#{{,client_}ssl_cipher_list,tls1_3_plus_cipher_list}": assigned(choices(0, "cipher-string")),
      cupsHashData: digest(arg(0)),
      "{pg_strong_random,lws_get_random}": RANDOM,
      WiFiClientSecure: { algorithm: "tls", arity: 0 },
      "WiFiClientSecure#{set,load}{CACert,Certificate}": CERTIFICATE_LOAD,
      "WiFiClientSecure#{set,load}PrivateKey": KEY_LOAD,
    },
    "trantor.utils": {
      ...named("<>", "md5 sha1 sha256", { operation: "digest", needs: "trantor" }),
      sha3: { ...digest("sha3"), parameterSet: "256", needs: "trantor" },
      blake2b: { ...digest("blake2"), parameterSet: "b-256", needs: "trantor" },
      secureRandomBytes: RANDOM,
    },
    "Aws.Utils.HashingUtils": {
      CalculateMD5: digest("md5"),
      "CalculateSHA256{,TreeHash}": digest("sha256"),
      CalculateSHA256HMAC: { algorithm: "hmac", components: ["sha256"], operation: "tag" },
    },
    "{lt,libtorrent}": {
      hasher: { ...digest("sha1"), needs: "libtorrent" },
      hasher256: digest("sha256"),
      "settings_pack.pe_{rc4,both}": { algorithm: "rc4", reference: true },
      "dht.ed25519_{create_keypair,sign,verify}": { algorithm: "ed25519" },
    },
    libtorrent: { "*#set_ssl_certificate{,_buffer}": CERTIFICATE_LOAD },
  },
};
