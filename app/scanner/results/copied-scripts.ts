// A browser library that is kept in the repository, and a bundle of the project's own code, look much alike.
import { posix } from "node:path";
import type { Context } from "~/contracts/finding";
import type { Ownership } from "./ownership";

const HEAD_LENGTH = 1500;
const MAX_NOTICE_LENGTH = 3000;
const MINIFIED_LINE_LENGTH = 1000;
const MINIFIED_LINE_FUNCTIONS = 5;
const MINIFIED_SHARE = 0.8;

const SERVED =
  /(^|\/)(static|public|assets?|wwwroot|www|web|webapp|webroot|webcontent|htdocs|js|javascripts?|libs?|resources)\//i;
/** A first comment that gives a release's number. */
const BANNER = /^\s*\/\*(?:(?!\*\/)[^]){0,400}?(\bv\d+\.\d+|\b\d+\.\d+\.\d+\b)/;
/** The wrapper with which a library offers itself to every module system. */
const UNIVERSAL_MODULE = /\bdefine\.amd\b/;
/** A build that stamps its release on the library's global object. */
const VERSION_STAMP = /^[\w$]+\.version = ["']\d+\.\d+\.\d+/im;
/** Libraries whose built files carry no banner. */
const WELL_KNOWN = /(^|\/)(ace|monaco(-editor)?|codemirror|mathjax|ckeditor|hls|xterm|jquery|mermaid|libarchive)[/.-]/i;
/** A package's folder as a CDN names it, such as `editor@3.11.1/`. */
const RELEASE_FOLDER = /([^/@]+)@\d+\.\d+\.\d+[^/]*\//;
const OWN_BUNDLE =
  /^(app|application|main|index|bundle|all|admin|site|scripts?|common|chunk|runtime|vendors?|\d+)\b|[.-](?=[a-z]*\d)\w{8,}\./i;

function isMinified(text: string): boolean {
  const code = text.split("\n").filter((line) => line.length > MINIFIED_LINE_LENGTH);
  const size = code
    .filter((line) => line.split(/\bfunction\b|=>/, MINIFIED_LINE_FUNCTIONS + 1).length > MINIFIED_LINE_FUNCTIONS)
    .reduce((total, line) => total + line.length, 0);
  return size > text.length * MINIFIED_SHARE;
}

const stemOf = (path: string): string => posix.basename(path).replace(/([.-](min|bundle))*\.\w+$/, "");

/** A universal module under a stranger's copyright, or under a release banner with a site, wherever it lies. */
function isAnothersModule(name: string, text: string, owner: Ownership): boolean {
  const comment = /^\s*\/\*[^]*?\*\//.exec(text.slice(0, MAX_NOTICE_LENGTH))?.[0];
  if (!comment || OWN_BUNDLE.test(name) || owner.isNamedIn(`${name} ${comment}`)) return false;
  const isRelease = BANNER.test(comment) && /https?:/.test(comment);
  return (isRelease || owner.isForeign(comment)) && UNIVERSAL_MODULE.test(text);
}

/** Undefined for a script that the project wrote as it stands. */
export function contextOfScript(
  path: string,
  text: string,
  paths: readonly string[],
  owner: Ownership,
): Context | undefined {
  const [name, head] = [posix.basename(path), text.slice(0, HEAD_LENGTH)];
  const isMarked = /[.-]min\.\w+$/.test(name);
  const isBuilt = isMarked || isMinified(text);
  if (isAnothersModule(name, text, owner)) return "vendored";
  if (!isBuilt && !SERVED.test(path)) return undefined;
  const released = RELEASE_FOLDER.exec(path)?.[1];
  if (released && !owner.isNamedIn(released)) return "vendored";
  const isOwn = owner.isNamedIn(name) || OWN_BUNDLE.test(name) || /(^|\/)(dist|build)\//.test(path);
  const banner = BANNER.exec(head)?.[0];
  const isLibrary =
    UNIVERSAL_MODULE.test(head) || (banner !== undefined && (isBuilt || /licen[cs]e|copyright|\(c\)/i.test(head)));
  if (!isOwn && isLibrary && !owner.isNamedIn(/^\s*\/\*[^]*?\*\//.exec(head)?.[0] ?? "")) return "vendored";
  if (!isOwn && VERSION_STAMP.test(head) && owner.isForeign(head)) return "vendored";
  if (!isBuilt) return undefined;
  if (!isOwn && WELL_KNOWN.test(path)) return "vendored";
  const stem = stemOf(path);
  const hasSource = (): boolean =>
    paths.some(
      (other) =>
        other !== path && other.includes(stem) && /(?<!min)\.[cm]?[jt]sx?$/.test(other) && stemOf(other) === stem,
    );
  return isOwn || !isMarked || hasSource() ? "generated" : "vendored";
}
