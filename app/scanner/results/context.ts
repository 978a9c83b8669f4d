import type { Context } from "~/contracts/finding";
import { mayEmbedSource } from "../files/embedded";
import { languageOf } from "../files/languages";

const VENDORED =
  /(^|\/)(vendor|vendors|vendored|_vendor|third[-_]?party|3rd[-_]?party|node_modules|bower_components|site-packages|\.?venv|\.yarn|Pods|Godeps)\/|^(deps|external|extern|libtom(crypt|math)|libsodium)\/|(^|\/)(libs?|libraries|includes?)\/(PHPMailer|phpseclib|OTPHP)\//i;
/** An application's own package for signing in with other services, where a copied library would have a folder. */
const OWN_THIRD_PARTY = /\/third[-_]?party\/(?=[^/]+\.(go|java|kt|cs|tsx?|rb)$)/i;
const GENERATED_PATH =
  /(^|\/)(generated|generated-sources|__generated__|dist)\/|\/assets\/[\w.]+-(?=[a-z-]*\d)\w{8}\.js$|\.(min|bundle)\.[cm]?js$|\.pb\.(go|cc|h)$|_pb2(_grpc)?\.py$|[._]generated\.\w+$|\.(g|designer)\.cs$/i;
const GENERATED_HEADER =
  /^[ \t]*(\/\/|#|\/?\*).*(@generated\b|<auto-?generated|\bgenerated\b.*\bdo not (edit|modify)|\bdo not (edit|modify)\b.*\bgenerated\b)/im;
const TEST_FOLDER =
  /(^|\/)(tests?|tst|__tests__|__mocks__|testdata|testing|e2e|(__)?fixtures(__)?|[\w.-]+[-_.]tests?|tests?[-_][\w-]+|testutils?|testsuites?|unittests?|regress|fuzz(ing|ers)?|benches|cypress)\//i;
const TEST_FILE =
  /(^|\/)(test_[^/]*|conftest\.py|tests?\.\w+)$|[._-](test|tests|spec|unittest)\.\w+$|[a-z\d](Tests?|TestCase|IT)\.(java|kt|cs|php|cpp)$|(^|\/)(src\/(\w+Test|test[A-Z]\w*)|[\w.]+[a-z]Tests)\/|^specs?\/|(^|\/)spec\/.*\.rb$/;
const EXAMPLE = /(^|\/)(_?examples?|samples?|demos?|docs?|tutorials?|[\w.-]+[-_](examples|samples))\//i;
/** Folders below a JVM source root spell a package, such as com/example, and say nothing of the code's role. */
const PACKAGE_FOLDERS = /((?:^|\/)src\/\w+\/(?:java|kotlin|scala)\/).*\/|(?<=^|\/)(?:com|org|net|io)\/example\//;

const RUST_TEST_MODULE = /^([ \t]*)#\[cfg\((?:all\()?test\b.*\s+(?:#\[.*\s+)*(?:pub\S* )?mod \w+ \{[^]*?^\1\}/gm;

/** The offsets of tests that stand in a file of the product, as Rust's do. */
export function inlineTests(path: string, text = ""): { start: number; end: number }[] {
  if (!path.endsWith(".rs") || !text.includes("#[cfg(")) return [];
  return Array.from(text.matchAll(RUST_TEST_MODULE), (found) => ({
    start: found.index,
    end: found.index + found[0].length,
  }));
}

/** What the path and the first lines of a file say about its role. */
export function contextOf(path: string, text: string | undefined): Context {
  const place = path.replace(PACKAGE_FOLDERS, "$1").replace(OWN_THIRD_PARTY, "/");
  if (VENDORED.test(place)) return "vendored";
  if (GENERATED_PATH.test(place) || GENERATED_HEADER.test(text?.slice(0, 1500) ?? "")) return "generated";
  if (TEST_FOLDER.test(place) || TEST_FILE.test(place)) return "test";
  if (EXAMPLE.test(place)) return "example";
  return mayEmbedSource(path) || languageOf(path, Buffer.from(text?.slice(0, 100) ?? "")) ? "source" : "config";
}
