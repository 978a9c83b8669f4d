import type { Library } from "../schema";
import { spelled } from "../spelled";
import { asio } from "./asio";
import { botan } from "./botan";
import { carried } from "./carried";
import { hosts } from "./hosts";
import { clients } from "./clients";
import { formats } from "./formats";
import { commonCrypto } from "./commoncrypto";
import { cryptopp } from "./cryptopp";
import { embedded } from "./embedded";
import { gnutls } from "./gnutls";
import { awsKms, azureKeys, googleKms } from "./kms";
import { libgcrypt } from "./libgcrypt";
import { liboqs } from "./liboqs";
import { libsodium } from "./libsodium";
import { mbedtls } from "./mbedtls";
import { olm } from "./olm";
import { openssl } from "./openssl";
import { polarssl } from "./polarssl";
import { qt } from "./qt";
import { system } from "./system";
import { tpm } from "./tpm";
import { transports } from "./transports";
import { windows } from "./windows";
import { wolfssl } from "./wolfssl";
import { nss } from "./nss";
import { nettle } from "./nettle";
import { tomcrypt } from "./tomcrypt";
import { utilities } from "./utilities";
import { tokens } from "./tokens";

export const LIBRARIES: Library[] = [
  openssl,
  wolfssl,
  mbedtls,
  polarssl,
  libsodium,
  liboqs,
  windows,
  cryptopp,
  botan,
  libgcrypt,
  gnutls,
  commonCrypto,
  awsKms,
  azureKeys,
  googleKms,
  qt,
  transports,
  clients,
  formats,
  system,
  asio,
  embedded,
  nss,
  nettle,
  tomcrypt,
  utilities,
  tokens,
  olm,
  tpm,
  hosts,
  carried,
  spelled,
];
