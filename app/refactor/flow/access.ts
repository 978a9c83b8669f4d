import { type Call, words } from "../syntax/nodes";
import { literalText } from "../syntax/roles";
import type { Access } from "./ends";
import * as known from "./vocabulary";

/** What a collection's or a cache's method does with the key. */
export function keyAccess(name: string): Access | undefined {
  if (known.KEY_BOTH.test(name)) return "both";
  if (known.KEY_READS.test(name)) return "read";
  if (known.KEY_WRITES.test(name)) return "write";
  return known.KEY_REMOVALS.test(name) ? "none" : undefined;
}

/** What a call does with the file that it is given. */
export function fileAccess(call: Call): Access | undefined {
  if (known.FILE_READS.test(call.name) || /^(os\.Open|File\.open|fs\.read)$/.test(call.path)) return "read";
  if (
    known.FILE_WRITES.test(call.name) ||
    /^(os\.Create|File\.[cC]reate|(std::)?fs\.write|Files\.write\w*)$/.test(call.path)
  )
    return "write";
  if (known.FOLDER_MAKERS.test(call.name)) return "write";
  if (known.FILE_HOUSEKEEPING.test(call.name)) return "none";
  if (
    /^(FileStream|OpenFile|Open|open(Sync)?)$/.test(call.name) &&
    /FileAccess\.Read\b|FileMode\.Open\b|ReadOnly|O_RDONLY/.test(call.node.text)
  )
    return "read";
  if (/^f?open$/.test(call.name)) {
    const mode = call.args.map(literalText).find((text) => /^[rwax][bt+]*$/.test(text ?? ""));
    if (!mode && /Write|WRONLY|CREAT/.test(call.node.text)) return "write";
    return mode?.includes("+") ? "both" : /^[wax]/.test(mode ?? "") ? "write" : "read";
  }
  if (/^(std|copy)\./.test(call.path) && /^(move|copy)$/.test(call.name)) return undefined;
  return known.FILE_OPENS.test(call.name) || call.path === "os.replace" ? "both" : undefined;
}

/** What a function that is not here does with a path, as far as its name tells. */
export function accessByName(call: Call): Access {
  const name = words(call.name);
  return known.WORDS.writing.test(name) ? "write" : known.WORDS.reading.test(name) ? "read" : "handed";
}
