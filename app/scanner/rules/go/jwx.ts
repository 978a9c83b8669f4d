import type { Library } from "../schema";
import { jose, KEY_LOAD } from "../shapes";

const NAMES =
  "{{HS,RS,PS,ES}{256,384,512},ES256K,EdDSA,RSA1_5,RSA_OAEP{,_256,_384,_512},ECDH_ES{,_A{128,192,256}KW},A{128,192,256}{KW,GCM,GCMKW},A128CBC_HS256,A192CBC_HS384,A256CBC_HS512,PBES2_HS256_A128KW,PBES2_HS384_A192KW,PBES2_HS512_A256KW}";

export const jwx: Library = {
  id: "jwx",
  name: "lestrrat-go/jwx",
  modules: {
    "github.com/go-chi/jwtauth": { New: { algorithm: jose(0) } },
    "github.com/lestrrat-go/jwx": {
      // Constants up to version 2, and functions from version 3.
      [`jwa.${NAMES}`]: { algorithm: jose("$name"), reference: true },
      "jwa.{Signature,KeyEncryption,ContentEncryption}Algorithm": { algorithm: jose(0), part: true },
      "{jwt,jws,jwe}.WithKey": { algorithm: jose(0) },
      "{jwt,jws}.WithKeySet": { algorithm: "unknown", purpose: "signature", operation: "verify" },
      "jwk.{FromRaw,Import,Parse,ParseKey,ParseRawKey,ParseString,ParseReader,ReadFile,Fetch}": KEY_LOAD,
    },
  },
};
