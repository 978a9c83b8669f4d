import type { Library } from "../schema";
import { unlisted } from "../unlisted";
import { applications } from "./applications";
import { builtIns } from "./built-ins";
import { cloudKms } from "./cloud-kms";
import { ed25519 } from "./ed25519";
import { jwt } from "./jwt";
import { netSsh } from "./net-ssh";
import { openssl } from "./openssl";
import { passwordHashes } from "./password-hashes";
import { rails } from "./rails";
import { rbnacl } from "./rbnacl";
import { clients } from "./clients";
import { signedRequests } from "./signed-requests";
import { signOn } from "./sign-on";

export const LIBRARIES: Library[] = [
  builtIns,
  openssl,
  jwt,
  rbnacl,
  ed25519,
  passwordHashes,
  rails,
  netSsh,
  cloudKms,
  applications,
  clients,
  signedRequests,
  signOn,
  unlisted,
];
