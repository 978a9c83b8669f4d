import { named } from "../idioms";
import { arg, type Library } from "../schema";

const SPHINCS = "sphincs{sha2,shake}{128,192,256}{s,f}simple";
const KEMS = "mlkem{512,768,1024} kyber{512,768,1024} hqc{128,192,256} sntrup761";
const SIGNATURES = `mldsa{44,65,87} dilithium{2,3,5} falcon{,padded}{512,1024} ${SPHINCS}`;

export const postQuantum: Library = {
  id: "post-quantum",
  name: ["pqcrypto", "oqs", "libcrux", "fips203–205"],
  modules: {
    "pqcrypto{.kem,_mlkem,_kyber,_hqc,_ntruprime}": named("<>.{keypair,encapsulate,decapsulate}", KEMS),
    "pqcrypto{.sign,_mldsa,_dilithium,_falcon,_sphincsplus}": named(
      "<>.{keypair,sign,open,detached_sign,verify_detached_signature}",
      SIGNATURES,
    ),
    oqs: {
      "kem.Kem.new": { algorithm: arg(0), purpose: "key-establishment" },
      "sig.Sig.new": { algorithm: arg(0), purpose: "signature" },
    },
    libcrux_ml_kem: named("<>.{generate_key_pair,encapsulate,decapsulate}", "mlkem{512,768,1024}"),
    libcrux_ml_dsa: named("<>.{generate_key_pair,sign,verify}", "ml_dsa_{44,65,87}"),
    "{fips203,fips204,fips205}": named(
      "<>.{,KG.}try_keygen{,_with_rng}",
      "ml_kem_{512,768,1024} ml_dsa_{44,65,87} slh_dsa_{sha2,shake}_{128,192,256}{s,f}",
      { operation: "keygen" },
    ),
    pqc_kyber: { "{keypair,encapsulate,decapsulate}": { algorithm: "ml-kem", note: "Kyber is pre-standard" } },
    pqc_dilithium: { "{Keypair.generate,verify}": { algorithm: "ml-dsa", note: "Dilithium is pre-standard" } },
  },
};
