import { loads } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";
import { CERTIFICATES } from "./certificates";
import { TLS_USERS } from "./tls-users";

const versions: Rule = { algorithm: "tls", version: arg(0) };
const CAPPED: Rule = { maxVersion: "1.2", when: { from: "0", is: ["TLS12"], isNot: ["TLS13"] } };
const item = (decoder: "tls-group" | "cipher-suite"): Rule => ({
  algorithm: arg("$name", { decoder }),
  reference: true,
  onlyIfKnown: true,
});

export const rustls: Library = {
  id: "rustls",
  name: ["rustls", "native-tls", "reqwest", "instant-acme", "rcgen and other TLS crates"],
  modules: {
    ...TLS_USERS,
    ...CERTIFICATES,
    "rustls{,.client,.server}": {
      "SignatureScheme.{RSA_*,ECDSA_*,ED25519,ED448,ML_DSA_*}": {
        algorithm: arg("$name", { strip: "_Legacy" }),
        purpose: "signature",
        reference: true,
      },
      "EchConfig.new": { algorithm: "unknown", purpose: "key-establishment", note: "HPKE, with the server's suite" },
      // Until version 0.20, there was no builder.
      "{Client,Server}Config.new": { algorithm: "tls" },
      "{Client,Server}Config.with_platform_verifier": { algorithm: "tls" },
      "WebPkiClientVerifier.builder{,_with_provider}": CERTIFICATE_LOAD,
      "{Client,Server}Config.builder{,_with_provider,_with_details}": {
        algorithm: "tls",
        parameters: arg(0),
        then: { with_protocol_versions: [{ version: arg(0) }, CAPPED] },
      },
      "{Client,Server}Config.builder_with_protocol_versions": [
        { ...versions, ...CAPPED },
        { ...versions, when: { from: "0", is: ["TLS13"] } },
        { algorithm: "tls", when: { from: "0", is: ["$present"], isNot: ["TLS12", "TLS13"] } },
      ],
    },
    "{rustls{,.crypto.ring,.crypto.aws_lc_rs},rustls_aws_lc_rs,rustls_ring}": {
      "kx_group.{X25519,SECP256R1,SECP384R1,X25519MLKEM768,SECP256R1MLKEM768,MLKEM768,MLKEM1024}": item("tls-group"),
      "hpke.DH_KEM_*": {
        algorithm: arg("$match", { strip: "_HKDF.*" }),
        purpose: "key-establishment",
        reference: true,
      },
      "cipher_suite.{TLS_*,TLS13_*}": item("cipher-suite"),
    },
    "rustls.crypto": {
      // ring has no post-quantum group. Whether aws-lc-rs offers one depends on the version of rustls.
      "ring.default_provider": { algorithm: "tls", components: ["x25519", "ecdh"], unlessFileHas: "kx_groups" },
      "aws_lc_rs.default_provider": { algorithm: "tls", unlessFileHas: "kx_groups" },
      "CryptoProvider.install_default": { algorithm: arg(0, { otherwise: "tls" }) },
      "CryptoProvider#install_default": { algorithm: "tls" },
    },
    "rustls{,.crypto.ring,.crypto.aws_lc_rs}.sign": {
      any_supported_type: KEY_LOAD,
      any_ecdsa_type: loads("ecdsa"),
      any_eddsa_type: loads("ed25519"),
    },
    rustls_post_quantum: {
      "{provider,X25519MLKEM768}": {
        algorithm: "ml-kem",
        parameterSet: "768",
        components: ["x25519"],
        reference: true,
      },
    },
  },
};
