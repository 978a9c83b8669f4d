import type { Library } from "../schema";
import { EVP } from "./openssl-evp";
import { FORKS } from "./openssl-forks";
import { FORMATS } from "./openssl-formats";
import { PRIMITIVES } from "./openssl-primitives";
import { TLS } from "./openssl-tls";

/** Also BoringSSL, AWS-LC and LibreSSL, which share its API. */
export const openssl: Library = {
  id: "openssl",
  name: "OpenSSL",
  modules: { "": { ...EVP, ...PRIMITIVES, ...FORKS, ...FORMATS, ...TLS } },
};
