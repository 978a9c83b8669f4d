import type { Library } from "../schema";
import { spelled } from "../spelled";
import { goOidc } from "./go-oidc";
import { namedPackages } from "./named-packages";
import { logins } from "./logins";
import { noise } from "./noise";
import { osExec } from "./os-exec";
import { age } from "./age";
import { circl } from "./circl";
import { cloudKms } from "./cloud-kms";
import { standardLibrary } from "./go-crypto";
import { goJose } from "./go-jose";
import { golangJwt } from "./golang-jwt";
import { hashPackages } from "./hash-packages";
import { jwx } from "./jwx";
import { ssh } from "./ssh";
import { tink } from "./tink";
import { tls } from "./tls";
import { xCrypto } from "./x-crypto";
import { transports } from "./transports";
import { tokens } from "./tokens";
import { keys } from "./keys";
import { clients } from "./clients";
import { jwtMiddleware } from "./jwt-middleware";
import { sessions } from "./sessions";
import { signedFiles } from "./signed-files";
import { signedRequests } from "./signed-requests";
import { cgo } from "./cgo";

export const LIBRARIES: Library[] = [
  goOidc,
  noise,
  osExec,
  age,
  circl,
  cloudKms,
  standardLibrary,
  goJose,
  golangJwt,
  hashPackages,
  jwx,
  ssh,
  tink,
  tls,
  xCrypto,
  transports,
  tokens,
  keys,
  clients,
  sessions,
  logins,
  signedRequests,
  signedFiles,
  jwtMiddleware,
  cgo,
  namedPackages,
  spelled,
];
