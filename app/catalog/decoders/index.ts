import type { Crypto } from "~/contracts/finding";
import {
  decodeAlgorithm,
  decodeCurve,
  decodeHash,
  decodeJcaCipher,
  decodeMode,
  decodeOpensslKey,
  decodePadding,
  decodePasswordMethod,
} from "./algorithm";
import { decodeBotan } from "./botan";
import { decodeCipherString, decodeCipherSuite } from "./cipher-suites";
import { decodeCryptSetting } from "./crypt";
import { decodeGnutlsPriority } from "./gnutls";
import { decodeIke } from "./ike";
import { decodeJose } from "./jose";
import { decodeKmsKeySpec } from "./kms";
import { decodeSsh } from "./ssh";
import { decodeTlsGroups, decodeTlsMaxVersion, decodeTlsOnlyVersion, decodeTlsPolicy, decodeTlsVersion } from "./tls";

/** Each gives one value for every choice that the text enables, and none for text that it does not recognise. */
export const DECODERS = {
  algorithm: decodeAlgorithm,
  hash: decodeHash,
  curve: decodeCurve,
  mode: decodeMode,
  padding: decodePadding,
  "jca-cipher": decodeJcaCipher,
  "openssl-key": decodeOpensslKey,
  "password-method": decodePasswordMethod,
  "crypt-setting": decodeCryptSetting,
  botan: decodeBotan,
  jose: decodeJose,
  "tls-version": decodeTlsVersion,
  "tls-max-version": decodeTlsMaxVersion,
  "tls-only-version": decodeTlsOnlyVersion,
  "tls-group": decodeTlsGroups,
  "tls-policy": decodeTlsPolicy,
  "cipher-suite": decodeCipherSuite,
  "cipher-string": decodeCipherString,
  "gnutls-priority": decodeGnutlsPriority,
  ssh: decodeSsh,
  ike: decodeIke,
  "kms-key-spec": decodeKmsKeySpec,
} satisfies Record<string, (text: string) => Crypto[]>;

export type DecoderName = keyof typeof DECODERS;
