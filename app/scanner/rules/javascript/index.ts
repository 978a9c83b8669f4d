import { namedFunctions } from "../named-functions";
import type { Library } from "../schema";
import { unlisted } from "../unlisted";
import { oneTimeCodes } from "./one-time-codes";
import { childProcess } from "./child-process";
import { argon2 } from "./argon2";
import { bcrypt } from "./bcrypt";
import { bun } from "./bun";
import { cloudKms } from "./cloud-kms";
import { cryptoJs } from "./crypto-js";
import { elliptic } from "./elliptic";
import { hashPackages } from "./hash-packages";
import { jose } from "./jose";
import { jsonwebtoken } from "./jsonwebtoken";
import { jsrsasign } from "./jsrsasign";
import { jwtMiddleware } from "./jwt-middleware";
import { libsodium } from "./libsodium";
import { nobleCiphers } from "./noble-ciphers";
import { nobleCurves } from "./noble-curves";
import { nobleHashes } from "./noble-hashes";
import { noblePostQuantum } from "./noble-post-quantum";
import { nodeCrypto } from "./node-crypto";
import { nodeForge } from "./node-forge";
import { nodeTls } from "./node-tls";
import { openpgp } from "./openpgp";
import { rsaPackages } from "./rsa-packages";
import { signOn } from "./sign-on";
import { ssh2 } from "./ssh2";
import { tweetnacl } from "./tweetnacl";
import { webauthn } from "./webauthn";
import { webcrypto } from "./webcrypto";
import { sessions } from "./sessions";
import { primitives } from "./primitives";
import { credentials } from "./credentials";
import { clients } from "./clients";
import { signedRequests } from "./signed-requests";
import { cookies } from "./cookies";
import { wallets } from "./wallets";
import { services } from "./services";
import { frameworks } from "./frameworks";
import { storedData } from "./stored-data";

export const LIBRARIES: Library[] = [
  oneTimeCodes,
  childProcess,
  argon2,
  bcrypt,
  bun,
  cloudKms,
  cryptoJs,
  elliptic,
  hashPackages,
  jose,
  jsonwebtoken,
  jsrsasign,
  jwtMiddleware,
  libsodium,
  nobleCiphers,
  nobleCurves,
  nobleHashes,
  noblePostQuantum,
  nodeCrypto,
  nodeForge,
  nodeTls,
  openpgp,
  rsaPackages,
  ssh2,
  tweetnacl,
  webcrypto,
  webauthn,
  sessions,
  signOn,
  primitives,
  credentials,
  clients,
  signedRequests,
  cookies,
  wallets,
  services,
  frameworks,
  storedData,
  namedFunctions,
  unlisted,
];
