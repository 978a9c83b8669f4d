import { jose } from "../shapes";
import { arg, type Library } from "../schema";

export const itsdangerous: Library = {
  id: "itsdangerous",
  name: "ItsDangerous",
  modules: {
    // Removed in 2.1. The default went from HS256 to HS512 in 1.0.
    itsdangerous: {
      "{,Timed}JSONWebSignatureSerializer": {
        algorithm: "hmac",
        parameters: jose("algorithm_name", { default: "HS512" }),
      },
    },
    "itsdangerous{,.signer,.timed,.serializer,.url_safe}": {
      "{Signer,TimestampSigner}": { algorithm: "hmac", components: [arg("4|digest_method", { default: "sha1" })] },
      "{,Timed,URLSafe,URLSafeTimed}Serializer": {
        algorithm: "hmac",
        components: [arg("signer_kwargs.digest_method", { default: "sha1" })],
      },
    },
  },
};
