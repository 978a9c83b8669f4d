import type { Library } from "../schema";
import { unlisted } from "../unlisted";
import { applications } from "./applications";
import { builtIns } from "./built-ins";
import { cloudKms } from "./cloud-kms";
import { defuse } from "./defuse";
import { firebaseJwt } from "./firebase-jwt";
import { frameworks } from "./frameworks";
import { laravel } from "./laravel";
import { lcobucciJwt } from "./lcobucci-jwt";
import { openssl } from "./openssl";
import { phpseclib } from "./phpseclib";
import { sodium } from "./sodium";
import { symfony } from "./symfony";
import { webToken } from "./web-token";
import { clients } from "./clients";
import { oneTimeCodes } from "./one-time-codes";
import { tokens } from "./tokens";

export const LIBRARIES: Library[] = [
  builtIns,
  openssl,
  sodium,
  firebaseJwt,
  lcobucciJwt,
  webToken,
  phpseclib,
  laravel,
  symfony,
  frameworks,
  defuse,
  cloudKms,
  applications,
  clients,
  oneTimeCodes,
  tokens,
  unlisted,
];
