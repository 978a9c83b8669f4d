import type { Crypto, Kind, Operation, Place } from "~/contracts/finding";
import type { Range } from "../syntax/directive";

/** What a value says. */
export interface Reading extends Crypto {
  /** Follows from the algorithm unless it is given. */
  kind?: Kind;
  operation?: Operation;
  defaulted?: string[];
  /** The item of a list that it comes from. It stands as the finding's text, so that editing other items changes nothing. */
  choice?: string;
}

export interface Use extends Reading {
  rule: string;
  /** The settings that together state it. */
  at: Range[];
  trace?: Place[];
  library?: string;
}

export const LOADED_CERTIFICATE: Reading = { kind: "certificate", algorithm: "unknown", operation: "load" };
export const ISSUED_CERTIFICATE: Reading = { ...LOADED_CERTIFICATE, operation: "sign" };
export const LOADED_KEY: Reading = { kind: "key", algorithm: "unknown", operation: "load" };
