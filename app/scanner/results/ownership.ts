// Whose code a notice says it is, and what a repository says of itself.
import type { DetectionContext } from "../detector";

export const LICENCE_FILE = /^(?:(?:mit-)?licen[cs]e|copying)(?:[-.](?:md|txt|rst|mit|bsd|apache|lesser))*$/i;
const ROOT_NOTICE = /^(?:(?:mit-)?licen[cs]e|copying|copyright)[^/]*$/i;
const SELF_DESCRIPTION =
  /^(?:readme|authors|contributors|maintainers)[^/]*$|^(?:package\.json|composer\.json|Cargo\.toml|pyproject\.toml|setup\.(?:py|cfg)|go\.mod|pom\.xml|configure\.ac)$/i;
const PACKAGE_NAME =
  /^module \S{0,200}?([\w.-]{1,80})(?:\/v\d+)?\s*$|^\s{0,4}"?name"?\s*[:=]\s*"(?:[^"/]*\/)?([\w.-]+)"/m;
const TITLE = /^(?:# +|\s*<h1[^<>]*>\s*)([A-Za-z][\w.-]+)|^([A-Za-z][\w.-]{1,80}).{0,200}\r?\n={3}/m;
const REPOSITORY_LINK = /\b(?:github\.com|gitlab\.com|codeberg\.org)\/([\w-]+)\/([\w.-]*\w)/g;
const MAX_NOTICE_LENGTH = 3000;
const MAX_DESCRIPTION_LENGTH = 50_000;

const LICENCES = {
  gpl: /General Public Licen[cs]e|\b[AL]?GPL/i,
  apache: /Apache[ -]+(Licen[cs]e|2)/i,
  mit: /Permission is hereby granted|\bMIT\b/,
  bsd: /Redistribution and use|this list of conditions|\bBSD\b/,
  isc: /Permission to use, copy|\bISC\b/,
  mpl: /Mozilla Public|\bMPL\b/,
  free: /public domain|\bCC0\b|\bUnlicense\b/i,
  eupl: /European Union Public|\bEUPL\b/i,
  epl: /Eclipse Public|\bEPL\b/,
  osl: /Open Software Licen[cs]e/,
  restricted: /Business Source|Server Side Public|Elastic Licen[cs]e|Functional Source/,
  zlib: /provided 'as-is'/,
};
const COPYRIGHT =
  /(?:copyright(?:text)?:?(?: *(?:\(c\)|©))?(?= *(?:\d{4}|\(c\)|©)|(?<=\)|©))|(?:\(c\)|©)(?= *\d{4}))(.{3,100})/gi;
const BREAK_AFTER_YEAR = /(?<=\d{4})[ ,]*\r?\n[ *#/]*/g;
/** Code in the public domain has no copyright line. */
const AUTHOR = /\b(?:written by|author:|(?<=^[ */#]{0,8})by)\s*(?:\* +)?(?=\p{Lu})/gimu;
const NOT_A_NAME =
  /<[^<>]*>|https?:\S*|all rights reserved.*|\b(the|by|and|c|present|copyright|original|authors?|contributors|developers|project|team|inc|llc|ltd|gmbh|year|yyyy)\b/gi;
/** The GPL's own text is under their copyright. */
const LICENCE_AUTHOR = /^free software/;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

export const titleOf = (readme: string): string | undefined => TITLE.exec(readme)?.slice(1).find(Boolean);

/** In the order in which the text names them. */
export function licencesIn(text: string): string[] {
  const notice = text.slice(0, MAX_NOTICE_LENGTH);
  return Object.entries(LICENCES)
    .map(([name, wording]) => ({ name, at: notice.search(wording) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ name }) => name);
}

/** The first two words of each holder's name. */
function holdersIn(text: string): string[] {
  return Array.from(
    text.slice(0, MAX_NOTICE_LENGTH).replace(BREAK_AFTER_YEAR, " ").replace(AUTHOR, "© 0000 ").matchAll(COPYRIGHT),
    ([, holder = ""]) => wordsOf(holder.replace(NOT_A_NAME, " ")).slice(0, 2).join(" "),
  ).filter((name) => name && !LICENCE_AUTHOR.test(name));
}

/** What the files in the root say of the project. */
export class Ownership {
  readonly licences: string[];
  private readonly notices: string[];
  private readonly names: string[];
  private readonly description: string;
  private readonly links: { account: string; name: string }[];

  constructor({ paths, read }: Pick<DetectionContext, "paths" | "read">) {
    const textsOf = (name: RegExp): string[] =>
      paths.filter((path) => name.test(path)).map((path) => read(path)?.text?.slice(0, MAX_DESCRIPTION_LENGTH) ?? "");
    const descriptions = textsOf(SELF_DESCRIPTION);
    this.notices = textsOf(ROOT_NOTICE);
    this.licences = this.notices.flatMap(licencesIn);
    this.names = descriptions
      .flatMap((text) => [PACKAGE_NAME, TITLE].flatMap((name) => name.exec(text)?.slice(1).find(Boolean) ?? []))
      .map((name) => wordsOf(name).join(" "))
      .filter((name) => name.length > 2);
    this.links = Array.from(
      descriptions.join(" ").toLowerCase().matchAll(REPOSITORY_LINK),
      ([, account = "", name = ""]) => ({ account, name }),
    );
    this.description = ` ${[...this.notices.flatMap(holdersIn), ...descriptions.flatMap(wordsOf)].join(" ")} `;
  }

  /** Whether a text or a path has the project's name in it. */
  isNamedIn(text: string): boolean {
    const words = ` ${wordsOf(text.slice(0, MAX_NOTICE_LENGTH)).join(" ")} `;
    return this.names.some((name) => words.includes(` ${name} `));
  }

  /** A notice that names holders, of whom the project mentions none. In doubt, code is the project's own. */
  isForeign(notice: string): boolean {
    const holders = holdersIn(notice);
    if (holders.length === 0 || this.isNamedIn(notice)) return false;
    return !holders.some((holder) => this.mentions(holder));
  }

  /** Whether the root links to a repository of this name, and only under accounts that are not the project's own. */
  creditsToAnother(repository: string): boolean {
    const linked = this.links.filter(({ name }) => name === repository.toLowerCase());
    if (linked.length === 0) return false;
    const own = this.links.filter(({ name }) => this.isNamedIn(name)).map(({ account }) => account);
    return own.length > 0 && !linked.some(({ account }) => own.includes(account));
  }

  mentions(name: string): boolean {
    return this.description.includes(` ${name} `);
  }

  isOwnLicence(text: string): boolean {
    return this.notices.includes(text.slice(0, MAX_DESCRIPTION_LENGTH));
  }
}
