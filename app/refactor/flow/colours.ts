import { words } from "../syntax/nodes";
import type { Flow } from "./flow";
import type { Trace } from "./trace";
import { WORDS } from "./vocabulary";

/** Ends the flow if a few of the digest's bits go to something that is named as a colour. */
export function endsAsColour(trace: Trace, flow: Flow, name: string): boolean {
  const named = words(name.slice(-80));
  const isColour =
    (flow.truncated || flow.isByte) &&
    !flow.opaque &&
    !flow.isPath &&
    WORDS.colour.test(named) &&
    !/\b(key|id|hash|digest|checksum|file|path|url|cache)\b/.test(named);
  if (isColour) trace.end(flow, "colour", "picks a colour");
  return Boolean(isColour);
}
