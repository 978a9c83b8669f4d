import { services } from "./services";
import type { Library } from "../schema";
import { spelled } from "../spelled";
import { applications } from "./applications";
import { curves } from "./curves";
import { dalek } from "./dalek";
import { jsonwebtoken } from "./jsonwebtoken";
import { awsKms, azureKeys, googleKms } from "./kms";
import { messages } from "./messages";
import { namedTypes } from "./named-types";
import { openssl } from "./openssl";
import { postQuantum } from "./post-quantum";
import { ring } from "./ring";
import { rustCrypto } from "./rustcrypto";
import { rustls } from "./rustls";
import { random } from "./random";
import { ssh } from "./ssh";
import { legacyRustCrypto } from "./rust-crypto";
import { tokens } from "./tokens";

export const LIBRARIES: Library[] = [
  rustCrypto,
  dalek,
  curves,
  ring,
  rustls,
  openssl,
  jsonwebtoken,
  postQuantum,
  awsKms,
  azureKeys,
  googleKms,
  applications,
  messages,
  random,
  ssh,
  legacyRustCrypto,
  tokens,
  services,
  namedTypes,
  spelled,
];
