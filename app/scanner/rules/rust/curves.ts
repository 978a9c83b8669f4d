import { AGREE, loads } from "../idioms";
import { NAME, type Library } from "../schema";
import { WEB_PUSH } from "../services";
import { KEY_LOAD } from "../shapes";

const K1 = { curve: "secp256k1" };

/** Crates for the keys of one curve. */
export const curves: Library = {
  id: "curves",
  name: [
    "secp256k1",
    "libsecp256k1",
    "ed25519-consensus",
    "blst",
    "libp2p",
    "iroh",
    "minisign-verify",
    "BoringTun",
    "web-push",
  ],
  modules: {
    secp256k1: {
      "{SecretKey.new,Keypair.new,generate_keypair}": { algorithm: "ec", curve: "secp256k1", operation: "keygen" },
      "{Secret,Public,XOnlyPublic}Key.from_{slice,byte_array{,_compressed,_uncompressed},secret_bytes,str}": loads(
        "ec",
        K1,
      ),
      "{Secp256k1,*}#{sign_ecdsa{,_low_r,_grind_r,{,_recoverable}_with_noncedata},sign_ecdsa_recoverable,verify_ecdsa,recover_ecdsa}":
        {
          algorithm: "ecdsa",
          curve: "secp256k1",
        },
      "{Secp256k1,*}#{{sign,verify}_schnorr,sign_schnorr_{no_aux_rand,with_aux_rand,with_rng}}": {
        algorithm: "schnorr",
        ...K1,
      },
      "ecdsa.{sign{,_low_r,_grind_r,_with_noncedata},verify}": { algorithm: "ecdsa", ...K1, operation: NAME },
      "schnorr.{sign{,_no_aux_rand,_with_aux_rand,_with_rng},verify}": { algorithm: "schnorr", ...K1, operation: NAME },
      "ecdh.SharedSecret.new": { algorithm: "ecdh", curve: "secp256k1", ...AGREE },
    },
    "{libp2p.identity,libp2p_identity}": {
      "{Keypair.generate_ed25519,ed25519.{Keypair,SecretKey}.generate}": { algorithm: "ed25519", operation: "keygen" },
      "Keypair.generate_ecdsa": { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
      "Keypair.generate_secp256k1": { algorithm: "ecdsa", curve: "secp256k1", operation: "keygen" },
      "Keypair.ed25519_from_bytes": loads("ed25519"),
      "Keypair.rsa_from_pkcs8": loads("rsa"),
      "{Keypair.from_protobuf_encoding,PublicKey.try_decode_protobuf}": KEY_LOAD,
    },
    libsecp256k1: {
      "{sign,verify,recover}{,_with_context}": { algorithm: "ecdsa", ...K1, operation: NAME },
      "{Secret,Public}Key.parse{,_slice}": loads("ec", K1),
    },
    ed25519_consensus: {
      "SigningKey.new": { algorithm: "ed25519", operation: "keygen" },
      "{Signing,Verification}Key.{from,try_from}": loads("ed25519"),
      "{SigningKey#sign,VerificationKey#verify}": { algorithm: "ed25519", operation: NAME },
    },
    "blst.{min_pk,min_sig}": {
      "SecretKey.{key_gen{,_v3,_v4_5,_v5},derive_master_eip2333}": { algorithm: "bls", operation: "keygen" },
      "{{Secret,Public}Key.{from_bytes,deserialize},PublicKey.{uncompress,key_validate}}": loads("bls"),
      "{SecretKey#sign,Signature#{,aggregate_,fast_aggregate_}verify}": { algorithm: "bls", operation: NAME },
    },
    iroh: {
      "SecretKey.generate": { algorithm: "ed25519", operation: "keygen" },
      "SecretKey.from_{bytes,str}": loads("ed25519"),
    },
    minisign_verify: { "PublicKey.{decode,from_base64}": loads("ed25519") },
    "boringtun.noise": { "Tunn.new": { algorithm: "x25519", components: ["chacha20", "poly1305"], ...AGREE } },
    ece: { "{en,de}crypt": WEB_PUSH },
    web_push: { "VapidSignatureBuilder.from_{pem,base64}{,_no_sub}": loads("ecdsa", { curve: "P-256" }) },
  },
};
