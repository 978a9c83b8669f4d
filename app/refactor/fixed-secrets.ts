import { words } from "./syntax/nodes";

const MAX_LINE_LENGTH = 400;
/** `Buffer.from(`, `[]byte(`, `b`: what may stand between a name and its literal. */
const LEAD = String.raw`(?<lead>(?:new )?[\w.[\]]{0,40}(?:from|From|[bB]ytes?|hex|decode|Decode)\w{0,12}[(\]]{1,2}|b)?`;
const LITERAL = String.raw`(?:["'](?<text>[^"'\s]{8,})["']|[\w [\]()]{0,20}[{[]\s*(?:(?:\(byte\) ?)?-?\w{1,4},\s*){7})`;
const ASSIGNED = new RegExp(
  String.raw`(?<![\w$])(?<name>[\w$]{2,60})(?:\[\w{0,20}\])?["']?\s*(?::[\w &[\];]{1,30})?(?::?=|:)\s*${LEAD}${LITERAL}`,
  "g",
);
const PASSED = new RegExp(
  String.raw`(?<name>SecretKeySpec|\bNewCipher|\b(?:AES|DES3?|ARC4|Blowfish)(?:\.new|GCM)?)\(${LEAD}${LITERAL}|(?<maker>create(?:De)?[cC]ipheriv)\([^,()]{1,40},\s*(?:Buffer\.from\()?["']`,
);
const SECRET_NAME = /\b(key|secret|password|passphrase|nonce|iv)( (hex|bytes|b64|base64|str|string|\d))?$/;
const SURE_NAME = /\b(secret|api|private|signing|encryption|master|aes|des|hmac|cipher|iv|nonce)\b/;
/** `user.password` and `X-Api-Key` say where a value is found. */
const LABEL = /^[A-Za-z]+([._:/-]+[A-Za-z]+)+[._:/-]?$|^\W|[{%$]/;
const KEY_LENGTHS = [16, 24, 32];

function isSecret({ name = "", lead, text }: Partial<Record<string, string>>): boolean {
  const said = words(name).trim();
  if (!SECRET_NAME.test(said) || /\bpub(lic)?\b/.test(said)) return false;
  if (text === undefined || lead) return true;
  if (LABEL.test(text) || words(text).includes(said)) return false;
  // A plain word under `key` is far more often a map's key.
  return !said.includes("key") || SURE_NAME.test(said) || /\d/.test(text) || KEY_LENGTHS.includes(text.length);
}

/** What a line of code gives a fixed key, password or IV to. The value itself is never returned. */
export function holderOfFixedSecret(line: string): string | undefined {
  const text = line.slice(0, MAX_LINE_LENGTH);
  const { name, maker } = PASSED.exec(text)?.groups ?? {};
  return name ?? maker ?? [...text.matchAll(ASSIGNED)].find(({ groups = {} }) => isSecret(groups))?.groups?.name;
}
