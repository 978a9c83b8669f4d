import type { Library } from "../schema";
import { jose, KEY_LOAD } from "../shapes";

export const goOidc: Library = {
  id: "go-oidc",
  name: "go-oidc",
  modules: {
    // With no list, the provider's discovery document decides.
    "github.com/coreos/go-oidc{,/oidc}": {
      NewRemoteKeySet: KEY_LOAD,
      Config: { algorithm: jose("SupportedSigningAlgs"), purpose: "signature", operation: "verify" },
    },
  },
};
