import type { Library } from "../schema";
import { CIPHERS } from "./rustcrypto-ciphers";
import { HASHES } from "./rustcrypto-hashes";
import { PUBLIC_KEY } from "./rustcrypto-public-key";

export const rustCrypto: Library = {
  id: "rustcrypto",
  name: "RustCrypto",
  modules: { ...HASHES, ...CIPHERS, ...PUBLIC_KEY },
};
