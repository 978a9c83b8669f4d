import { removeSecrets } from "../secrets";
import type { Site } from "../syntax/nodes";
import type { Flow } from "./flow";

/** `handed`: given to unknown code, which may do either. */
export type Access = "read" | "write" | "both" | "handed" | "none";

export type EndKind =
  | "memory"
  | "temp"
  | "cache"
  | "colour"
  | "version"
  | "compared"
  | "log"
  | "request"
  | "labelled"
  | "response"
  | "stored"
  | "file"
  | "returned"
  | "output"
  | "key"
  | "unknown";

export interface End {
  kind: EndKind;
  flow: Flow;
  /** Completes "The value …". */
  note: string;
  /**
   * How it gets there, for checks that must not go by the note: as an argument, in a header or a URL, under a field's
   * name, as an entry of an object that was not followed, written to a stream, as a callback's result, or to no caller or reader that was found.
   */
  how?: "call" | "header" | "url" | "field name" | "entry" | "written" | "callback" | "unclaimed";
  /** The name that the note quotes: what the value is sent as, or else the call, field or object that takes it. */
  name?: string;
  access?: Access;
  /** Values with the same meeting place must use the same algorithm. */
  meeting?: string;
  /** What it is compared with. */
  others?: Site[];
  /** Whether it matters where the other values at the meeting place come from. A cache just misses. */
  strict?: boolean;
  /** A store that is taken for a cache's only by the key's name, or by the code around it. */
  presumedStore?: string;
  /** Returned by a hash helper that nothing mentions. */
  isUnused?: boolean;
  /**
   * Why this end fixes no algorithm: the value is only an object's name in a request, only a variable's name suggests
   * a request, an event's listeners may all be in this program, or the algorithm's name is another file's extension.
   */
  weakSign?: "object name" | "variable name" | "event" | "checksum file";
}

export const DEBUG_TEXT_NOTE = "tells objects apart in their debugging text";
export const BY_FRAMEWORK = "which a framework calls";
export const ORDER_NOTE = "decides an order, which would change";
export const BUCKET_NOTE = "picks a bucket, and each input may land in another";
export const REMADE_NOTE = "names a file that is made again when it is missing";
export const CODE_NOT_FOUND = "whose code was not found";

/** Code in a sentence. */
export function quoted(text: string): string {
  const line = removeSecrets(text.slice(0, 400)).replace(/\s+/g, " ").replaceAll("`", '"');
  return `\`${line.length > 50 ? `${line.slice(0, 49)}…` : line}\``;
}
