import { choices, DECRYPT, ENCRYPT, loads, named, SIGN, VERIFY, versionFlags } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, outputLength, RANDOM, sizeOfKey } from "../shapes";
import { expand } from "../table";

const DIGESTS =
  "{md5,sha1,sha224,sha256,sha384,sha512,sha3_224,sha3_256,sha3_384,sha3_512,shake_128,shake_256,shake128,shake256,ripemd160,sm3}";
const READERS =
  "{{private,public}_key_from_{pem,der,pem_passphrase,pem_pkcs1,der_pkcs1,pkcs8},from_{private,public}_components}";
const VERSIONS = {
  set_options: versionFlags(0, expand("NO_TLSV1{,_1,_2,_3}")),
  set_min_proto_version: { version: arg(0) },
  set_max_proto_version: { maxVersion: arg(0) },
};
const METHODS = Object.fromEntries(expand("dtls{,_client,_server}").map((name) => [name, { algorithm: "dtls" }]));
const BUILDER = "ssl.Ssl{Context,Connector,Acceptor}{,Builder}";
const signature = (clause: Rule): Rule => ({
  algorithm: arg(1, { keep: true }),
  components: arg(0),
  then: { set_rsa_padding: { algorithm: "rsa", padding: arg(0) } },
  ...clause,
});
/** An algorithm that is named in the source is the finding there. */
const atRunTime = (purpose: Rule["purpose"]): Rule => ({
  algorithm: arg(0, { keep: true }),
  purpose,
  onlyIfUnknown: true,
});
const profile = (defaults: Rule["defaults"]): Rule => ({
  algorithm: "tls",
  defaults,
  then: { ...VERSIONS, clear_options: { maxVersion: "1.3", when: { from: "0", is: ["NO_TLSV1_3"] } } },
});
const keygen = (algorithm: string): Rule => ({ algorithm, keySize: arg(0), operation: "keygen" });

export const openssl: Library = {
  id: "openssl",
  name: ["rust-openssl", "boring"],
  modules: {
    "{openssl,boring}": {
      [`{hash.MessageDigest,md.Md,sha}.${DIGESTS}`]: { algorithm: NAME, operation: "digest" },
      "{hash.MessageDigest.from_{name,nid},md.Md.from_nid}": { algorithm: arg(0), purpose: "hash" },
      ...named("sha.<>.new", "Sha1 Sha224 Sha256 Sha384 Sha512", { operation: "digest" }),
      "{symm,cipher}.Cipher.{{aes,des,bf,rc2,camellia{,128,192,256},cast5,sm4,idea,seed,chacha20}_*,chacha20,rc4}": {
        algorithm: NAME,
        purpose: "encryption",
      },
      "{symm,cipher}.Cipher.from_nid": { algorithm: arg(0), purpose: "encryption" },
      "md.Md.fetch": { algorithm: arg(1), purpose: "hash" },
      "cipher.Cipher.fetch": { algorithm: arg(1), purpose: "encryption" },
      "aes.AesKey.new_{en,de}crypt": { algorithm: "aes", keySize: sizeOfKey(0), operation: NAME },
      "pkey.PKey.cmac": { algorithm: "cmac", components: arg(0) },
      "pkey_ctx.PkeyCtx.new_id": {
        algorithm: arg(0),
        then: {
          set_hkdf_md: { components: arg(0) },
          "set_{rsa_keygen_bits,dsa_paramgen_bits,dh_paramgen_prime_len}": { keySize: arg(0) },
          set_ec_paramgen_curve_nid: { curve: arg(0) },
        },
      },
      "envelope.{Seal,Open}.new": { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment" },
      "{pkcs7.Pkcs7,cms.CmsContentInfo}.sign": { algorithm: arg(1, { keep: true }), ...SIGN },
      "{pkcs7.Pkcs7,cms.CmsContentInfo}.encrypt": { algorithm: "unknown", purpose: "key-establishment" },
      "ec.EcKey.from_public_key{,_affine_coordinates}": loads("ec", { curve: arg(0) }),
      "pkcs5.pbkdf2_hmac": { algorithm: "pbkdf2", components: arg(3), operation: "keyderive" },
      "pkcs5.scrypt": { algorithm: "scrypt", operation: "keyderive" },
      ...named("kdf.<>", "argon2d argon2i argon2id", { operation: "keyderive" }),
      "rsa.RsaPrivateKeyBuilder.new": loads("rsa"),
      "dsa.Dsa.from_pqg": loads("dsa"),
      "*#digest_{sign,verify}_init": {
        algorithm: arg(1, { keep: true }),
        components: arg(0),
        purpose: "signature",
        operation: NAME,
      },
      "*#{seal,open}_init": { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment" },
      "*#derive_set_peer": { algorithm: arg(0, { keep: true }), purpose: "key-establishment" },
      "hash.hash": atRunTime("hash"),
      "hash.hash_xof": { algorithm: arg(0), parameters: outputLength(2), purpose: "hash", operation: "digest" },
      "hash.Hasher.new": [
        atRunTime("hash"),
        {
          algorithm: arg(0),
          operation: "digest",
          when: { from: "0", is: ["shake_256"], isNot: ["sha256"] },
          then: { finish_xof: { parameters: outputLength(0) } },
        },
      ],
      "*#{key,cert}_algorithm": { algorithm: arg(0, { strip: "^PBE_WITH", prefix: "PBE-" }), onlyIfKnown: true },
      "symm.{{en,de}crypt{,_aead},Crypter.new}": atRunTime("encryption"),
      "rand.rand_{,priv_}bytes": RANDOM,

      "rsa.Rsa.generate{,_with_e}": keygen("rsa"),
      "dsa.Dsa.generate{,_params}": keygen("dsa"),
      "dh.Dh.generate_params": keygen("dh"),
      "ec.EcGroup.from_curve_name": { algorithm: "ec", curve: arg(0) },
      "ec.EcKey.generate": { algorithm: "ec", curve: arg(0), operation: "keygen" },
      "ec.EcKey.from_curve_name": { algorithm: "ec", curve: arg(0) },
      ...named("pkey.PKey.generate_<>", "ed25519 ed448 x25519 x448", { operation: "keygen" }),
      "pkey.PKey.ec_gen": { algorithm: "ec", curve: arg(0), operation: "keygen" },
      "pkey.PKey.from_{rsa,dsa,dh,ec_key}": { algorithm: arg(0, { keep: true }), part: true },
      "pkey.PKey.hmac": { algorithm: "hmac", part: true },
      [`rsa.Rsa.${READERS}`]: loads("rsa"),
      [`ec.EcKey.${READERS}`]: loads("ec"),
      [`{pkey.PKey.${READERS},pkcs12.Pkcs12.from_der}`]: KEY_LOAD,
      "x509.X509{,Req}.{from_pem,from_der,stack_from_pem}": CERTIFICATE_LOAD,
      [`dsa.Dsa.${READERS}`]: loads("dsa"),
      "dh.Dh.{params_from_{pem,der},from_pqg}": loads("dh"),
      "dh.Dh.get_1024_160": { algorithm: "dh", keySize: 1024 },
      "dh.Dh.get_2048_{224,256}": { algorithm: "dh", keySize: 2048 },
      "pkey.PKey.{private,public}_key_from_raw_bytes": loads(arg(1)),
      "pkey.PKey.private_key_from_{pkcs8_passphrase,{pem,pkcs8}_callback}": KEY_LOAD,
      "rsa.Rsa#private_encrypt": { algorithm: "rsa", padding: arg(2), ...SIGN },
      "rsa.Rsa#public_decrypt": { algorithm: "rsa", padding: arg(2), ...VERIFY },
      "encrypt.{En,De}crypter.new": { algorithm: arg(0, { keep: true }), purpose: "key-establishment" },
      "pkcs5.bytes_to_key": { algorithm: "pbkdf1", components: arg(1), operation: "keyderive" },
      "*#set_private_key_file": KEY_LOAD,
      "*#set_{certificate_file,certificate_chain_file,ca_file,default_verify_paths}": CERTIFICATE_LOAD,
      "rsa.Rsa#public_encrypt": { algorithm: "rsa", padding: arg(2), ...ENCRYPT },
      "rsa.Rsa#private_decrypt": { algorithm: "rsa", padding: arg(2), ...DECRYPT },
      "sign.Signer.new": signature(SIGN),
      "sign.Verifier.new": signature(VERIFY),
      "x509.X509{,Req}{,Builder}#sign": { algorithm: arg(0, { keep: true }), components: arg(1), ...SIGN },
      // On objects whose type the source does not show, so that the digest does not stand alone and look safe.
      "*#sign": {
        algorithm: arg(0, { keep: true }),
        components: arg(1),
        ...SIGN,
        when: { from: "1", is: expand(`MessageDigest.${DIGESTS}`) },
      },
      "*#set_signature_md": { algorithm: "unknown", components: arg(0), purpose: "signature" },
      "*#set_rsa_oaep_md": { algorithm: "rsa", padding: "oaep", components: arg(0), purpose: "encryption" },
      "sign.Signer.new_without_digest": { algorithm: arg(0, { keep: true }), ...SIGN },
      "sign.Verifier.new_without_digest": { algorithm: arg(0, { keep: true }), ...VERIFY },
      "ecdsa.EcdsaSig{.sign,#verify}": { algorithm: "ecdsa", operation: NAME },
      "derive.Deriver.new": { algorithm: arg(0, { keep: true }), purpose: "key-establishment" },

      [`${BUILDER}.{builder,new}`]: { algorithm: "tls", parameters: arg(0, { map: METHODS }), then: VERSIONS },
      [`${BUILDER}#set_sigalgs_list`]: { algorithm: arg(0, { split: ":" }), purpose: "signature", onlyIfKnown: true },
      // Without a mode in its name, it is ECB.
      "{symm,cipher}.Cipher.des_ede3": { algorithm: "3des", mode: "ecb", purpose: "encryption" },
      // The profiles without a version number switch TLS 1.3 off.
      [`${BUILDER}.mozilla_intermediate`]: profile({ maxVersion: "1.2" }),
      [`${BUILDER}.mozilla_modern`]: profile({ version: "1.2", maxVersion: "1.2" }),
      [`${BUILDER}.mozilla_intermediate_v5`]: profile({ version: "1.2" }),
      [`${BUILDER}.mozilla_modern_v5`]: profile({ version: "1.3" }),
      [`${BUILDER}#set_{cipher_list,ciphersuites}`]: choices(0, "cipher-string"),
      [`${BUILDER}#set_{groups,curves}_list`]: choices(0, "tls-group"),
    },
  },
};
