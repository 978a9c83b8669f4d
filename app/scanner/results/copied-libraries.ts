// Copies of other projects' code that their path alone does not show. A wrong "vendored" hides a finding, so each sign is strict.
import { posix } from "node:path";
import type { Context, Finding } from "~/contracts/finding";
import type { DetectionContext } from "../detector";
import { isPublishedBundle } from "./bundles";
import { contextOf } from "./context";
import { contextOfScript } from "./copied-scripts";
import { LICENCE_FILE, licencesIn, Ownership, titleOf } from "./ownership";
import { isTestModule } from "./rust-tests";

const LIBRARY_FOLDER = /(^|\/)(libs?|libraries|ext|externals?|extern|deps|contrib)\/[^/]+\/$/i;
/** A workspace's own packages have licences too. */
const MANIFEST =
  /^(package\.json|composer\.json|Cargo\.toml|pyproject\.toml|setup\.py|go\.mod|pom\.xml|build\.gradle(\.kts)?|.*\.(csproj|gemspec))$/;
const WORKSPACE = /^((apps|packages|crates|services|modules|tools)\/)?[^/]+\/$/;
/** Parts of a project that often have an author or terms of their own. */
const OWN_PART = /(^|\/)(plugins?|extensions?|addons?|ee|enterprise)\/([^/]+\/)?$/i;

/** Python packages that are installed, and never written, under these names. */
const PYTHON_PACKAGES = new Set(
  `requests urllib3 certifi chardet charset_normalizer idna six.py dateutil pytz bs4 html5lib simplejson oauthlib
  requests_oauthlib cherrypy cheroot tornado jinja2 markupsafe mako werkzeug feedparser mutagen httplib2 socks.py
  typing_extensions.py pkg_resources apscheduler tzlocal sqlalchemy pyasn1 botocore`.split(/\s+/),
);
const MIN_PYTHON_PACKAGES = 3;
/** With this many, the folder is where the project installs its dependencies. */
const MANY_PYTHON_PACKAGES = 8;

/** Libraries that are made to be copied, as a folder or as one file. */
const COPIED_BY_NAME =
  /(^|\/)((mongoose|civetweb)(\/[\w/-]+)?\.(c|h|inl)|sqlite3(_rsync)?\.c|httplib\.h|picosha2\.h|(tweetnacl|monocypher)\.c|WXBiz(Json)?MsgCrypt3?\.\w+)$|(^|\/)(phpmailer|phpseclib|simplepie|htmlpurifier|tcpdf|adodb|swiftmailer|smarty|adminer|pdfjs|tinymce|ckeditor|swagger-ui|crypto-?js)[\d.-]*\/(?=.*\.(php|m?js)$)/i;
const COPIED_PHP =
  /(^|\/)(class[.-])?(emogrifier|pclzip|nusoap|phpqrcode|parsedown|phpmailer|mobile_detect|feedcreator|idna_convert|recaptchalib|lessc|htmlawed|xmlseclibs|lightopenid|snoopy|geshi|fpdf)(\.(class|lib|inc))?\.php$|(^|\/)(adldap|random_compat|sodium_compat|getid3|mpdf|dompdf|phpexcel|securimage|nusoap|phpqrcode|xmlseclibs|magpierss|phpcas|elfinder|ckfinder)[\d.-]*\/(?=.*\.php$)/i;
const JVM_PACKAGE =
  /^((?:.*\/)?(?:src|java|kotlin)\/)((?:com|org|net|info|[a-z]{2})\/(?:github\/)?\w+)\/.*\.(?:java|kt)$/;
const MAX_FOREIGN_SHARE = 0.1;
const LEADING_COMMENTS =
  /^(?:<\?php|\s+|\/\*[^]*?(?:\*\/|$)|(?:\/\/|#(?!include|if|define)).*|"""[^]*?(?:"""|$)|package .*)*/;
const MAX_HEADER_LENGTH = 3000;

/** Composer can install packages beside the project's own code, each under its `vendor/package` name. */
function composerFolders({ paths, read }: DetectionContext): string[] {
  return paths
    .filter((path) => path === "composer.json" || path.endsWith("/composer.json"))
    .flatMap((path) => {
      const text = read(path)?.text ?? "";
      const [, target] = /"vendor-dir"\s*:\s*"([^"]*)"/.exec(text) ?? [];
      if (target === undefined) return [];
      const required = Array.from(text.matchAll(/"require(?:-dev)?"\s*:\s*\{([^}]*)/g), ([, list]) => list).join();
      const names = Array.from(required.matchAll(/"([\w.-]+\/[\w.-]+)"\s*:/g), ([, name = ""]) => name);
      return names.map((name) => posix.join(posix.dirname(path), target, name, "/"));
    });
}

/** The `vendor/package` names that Composer has locked. A patched copy of one keeps that name, wherever it lies. */
function lockedPackages({ read }: DetectionContext): Set<string> {
  const text = read("composer.lock")?.text ?? "";
  // A package of the repository's own is installed from a path.
  const installed = text.split(/^ {8}\{/m).filter((entry) => !/"type": "path"/.test(entry));
  return new Set(installed.flatMap((entry) => /"name": "([\w.-]+\/[\w.-]+)"/.exec(entry)?.[1] ?? []));
}

function foldersAbove(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));
}

function once<Result>(compute: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Result;
}

class Copies {
  private readonly owner: Ownership;
  private readonly installed: string[];
  private readonly locked: Set<string>;
  /** The names of the files and folders in a folder. */
  private readonly entriesOf = once((folder) => [
    ...new Set(this.below(folder).map((path) => path.slice(folder.length).split("/", 1).join())),
  ]);
  private readonly isCopiedFolder = once(
    (folder) =>
      this.locked.has(folder.split("/").slice(-3, -1).join("/")) ||
      this.hasForeignLicence(folder) ||
      this.isCreditedRepository(folder) ||
      this.isPythonPackage(folder),
  );

  constructor(private readonly context: DetectionContext) {
    this.owner = new Ownership(context);
    this.installed = composerFolders(context);
    this.locked = lockedPackages(context);
  }

  /** Takes all the findings of a file. Undefined where its path has said all. */
  contextOf(file: string, findings: Finding[]): Context | undefined {
    const { owner, installed } = this;
    const { context } = findings.find((finding) => finding.context !== "test") ?? { context: "test" };
    if (isPublishedBundle(findings, owner)) return "vendored";
    if (context === "vendored") return this.contextAsOwn(file);
    if (installed.some((folder) => file.startsWith(folder)) || foldersAbove(file).some(this.isCopiedFolder))
      return "vendored";
    const named = (COPIED_BY_NAME.exec(file) ?? COPIED_PHP.exec(file))?.[0];
    if (named && !owner.isNamedIn(named)) return "vendored";
    if (context === "config") return undefined;
    const text = this.context.read(file)?.text ?? "";
    const header = LEADING_COMMENTS.exec(text.slice(0, MAX_HEADER_LENGTH))?.[0].replace(/^package .*/m, "") ?? "";
    if (context === "source" && (this.hasForeignHeader(file, header) || this.isInForeignPackage(file, header)))
      return "vendored";
    if (context === "source" && file.endsWith(".rs") && isTestModule(file, this.context)) return "test";
    return /\.[cm]?js$/.test(file) ? contextOfScript(file, text, this.context.paths, owner) : undefined;
  }

  /** No package manager fills `vendors/`, and a project may keep its own classes there beside the others. */
  private contextAsOwn(path: string): Context | undefined {
    const [, above = "", name = "", below = ""] = /^(.*\/|)vendors\/([^/]+)(\/.*)$/s.exec(path) ?? [];
    if (!/^\w+$/.test(name) || !this.owner.isNamedIn(name)) return undefined;
    return contextOf(above + name + below, this.context.read(path)?.text);
  }

  /** The paths are sorted, so those of one folder stand together. */
  private below(folder: string): readonly string[] {
    const { paths } = this.context;
    const firstFrom = (bound: string): number => {
      let [low, high] = [0, paths.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((paths[middle] ?? "") < bound) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    return paths.slice(firstFrom(folder), firstFrom(`${folder}\uFFFF`));
  }

  private hasForeignLicence(folder: string): boolean {
    const { context, owner } = this;
    const entries = this.entriesOf(folder);
    const licence = entries.find((name) => LICENCE_FILE.test(name));
    if (!licence) return false;
    const text = context.read(folder + licence)?.text;
    if (!text || owner.isOwnLicence(text) || owner.isNamedIn(text)) return false;
    const [terms] = licencesIn(text);
    const hasManifest = entries.some((name) => MANIFEST.test(name));
    if (hasManifest && (WORKSPACE.test(folder) || !terms || owner.licences.includes(terms))) return false;
    if (!hasManifest && LIBRARY_FOLDER.test(folder)) return true;
    const isSmallPart = owner.licences.length > 0 && this.below(folder).length < context.paths.length / 4;
    return isSmallPart && !OWN_PART.test(folder) && terms !== undefined && owner.isForeign(text);
  }

  /** A folder that presents itself as the repository which the root links to under another's account. */
  private isCreditedRepository(folder: string): boolean {
    const { context, owner } = this;
    const name = posix.basename(folder);
    if (!owner.creditsToAnother(name) || OWN_PART.test(folder)) return false;
    const entries = this.entriesOf(folder);
    // A binding or an adapter is named after what it serves, and says whose it is.
    const readme = entries.find((entry) => /^readme(\.\w+)?$/i.test(entry));
    const text = (readme && context.read(folder + readme)?.text) || "";
    if (titleOf(text) !== name || owner.isNamedIn(text) || entries.some((entry) => MANIFEST.test(entry))) return false;
    return entries.includes(".gitignore") && this.below(folder).length < context.paths.length / 4;
  }

  private isPythonPackage(folder: string): boolean {
    const [, parent = "", name = ""] = /^(.*\/|)([^/]+)\/$/s.exec(folder) ?? [];
    const isStore = /(^|\/)(libs?|ext)\/$/i.test(parent);
    if ((!isStore && !PYTHON_PACKAGES.has(name)) || this.owner.isNamedIn(name)) return false;
    const siblings = this.entriesOf(parent);
    // A folder of adapters is named after libraries too, but holds none of their dependencies.
    if (!siblings.some((entry) => /^(certifi|chardet|idna|six\.py)$/.test(entry))) return false;
    const known = siblings.filter((entry) => PYTHON_PACKAGES.has(entry)).length;
    return known >= (PYTHON_PACKAGES.has(name) ? MIN_PYTHON_PACKAGES : MANY_PYTHON_PACKAGES);
  }

  /** Contributors put their own names on files, so another's name counts only with other terms. */
  private hasForeignHeader(path: string, header: string): boolean {
    const { licences } = this.owner;
    const [licence] = licencesIn(header);
    if (!licence || licences.length === 0 || licences.includes(licence)) return false;
    return !OWN_PART.test(path.replace(/[^/]*$/, "")) && this.owner.isForeign(header);
  }

  /** A few files in another organisation's package, in a source root that is nearly all in one of the project's. */
  private isInForeignPackage(path: string, header: string): boolean {
    const [, root = "", name] = JVM_PACKAGE.exec(path) ?? [];
    if (!name || this.owner.isNamedIn(`${path.slice(root.length)} ${header}`)) return false;
    const share = this.below(`${root}${name}/`).length / this.below(root).length;
    return share < MAX_FOREIGN_SHARE && !this.owner.mentions(posix.basename(name));
  }
}

export function withCopiedLibraries(findings: Finding[], context: DetectionContext): Finding[] {
  if (findings.length === 0) return findings;
  const copies = new Copies(context);
  const byFile = new Map<string, Finding[]>();
  for (const finding of findings) if (!byFile.get(finding.file)?.push(finding)) byFile.set(finding.file, [finding]);
  return [...byFile].flatMap(([file, own]) => {
    const found = copies.contextOf(file, own);
    return found ? own.map((finding) => ({ ...finding, context: found })) : own;
  });
}
