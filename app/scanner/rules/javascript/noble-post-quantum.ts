import { arg, type Library, type Rule, type Rules } from "../schema";
import { RANDOM } from "../shapes";

const OWNER = arg("$owner");

const KEM_METHODS = "{keygen,getPublicKey,encapsulate,decapsulate}";
const hybrid = (parameterSet: string, half: string, curve?: string): Rule => ({
  algorithm: "ml-kem",
  parameterSet,
  components: [half],
  curve,
});
const operations = (
  owners: string,
  rule: Rule,
  names: readonly ("keygen" | "sign" | "verify" | "encapsulate" | "decapsulate")[],
): Rules => Object.fromEntries(names.map((operation) => [`${owners}.${operation}`, { ...rule, operation }]));

export const noblePostQuantum: Library = {
  id: "noble-post-quantum",
  name: "@noble/post-quantum",
  modules: {
    "@noble/post-quantum": {
      ...operations("{ml-kem,webcrypto}.ml_kem{512,768,1024}", { algorithm: OWNER }, [
        "keygen",
        "encapsulate",
        "decapsulate",
      ]),
      ...operations(
        "{ml-dsa.ml_dsa{44,65,87},slh-dsa.slh_dsa_{sha2,shake}_{128,192,256}{f,s},falcon.falcon{512,1024}{,padded}}",
        { algorithm: arg("$owner", { strip: "padded" }) },
        ["keygen", "sign", "verify"],
      ),
      [`{hybrid,webcrypto}.{ml_kem768_x25519,KitchenSink_ml_kem768_x25519,XWing}.${KEM_METHODS}`]: hybrid(
        "768",
        "x25519",
      ),
      [`hybrid.{,QSF_}ml_kem768_p256.${KEM_METHODS}`]: hybrid("768", "ecdh", "P-256"),
      [`hybrid.{,QSF_}ml_kem1024_p384.${KEM_METHODS}`]: hybrid("1024", "ecdh", "P-384"),
      "ml-dsa.ml_dsa{44,65,87}.prehash": { algorithm: OWNER, purpose: "signature" },
      "utils.randomBytes": RANDOM,
    },
  },
};
