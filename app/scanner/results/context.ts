import type { Context } from "~/contracts/finding";
import { mayEmbedSource } from "../files/embedded";
import { languageOf } from "../files/languages";

const anyOf = (patterns: RegExp[], flags = ""): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

const VENDORED = anyOf(
  [
    /(^|\/)(vendor|vendors|vendored|_vendor|third[-_ ]?party|3rd[-_ ]?party|node_modules|bower_components)\//,
    /(^|\/)(site-packages|\.?venv|\.yarn|Pods|Godeps|wwwroot\/libs?)\//,
    /(^|\/)(pear|(open)?bsd-compat|gnulib|python-core-[\d.]+|lib\/python[23]\.\d+)\//,
    /(^|\/)((mvnw|gradlew)(\.cmd|\.bat)?$|\.mvn\/wrapper\/)/,
    /^(deps|external|extern|libtom(crypt|math)|libsodium)\//,
    /(^|\/)(libs?|libraries|includes?)\/(PHPMailer|phpseclib|OTPHP)\//,
  ],
  "i",
);
/** The heading that curl's script and certifi give to their copies of Mozilla's root certificates. */
const PUBLIC_ROOTS_HEADER =
  /^## (Certificate data from Mozilla|(ca-bundle\.crt -- )?Bundle of CA Root Certificates)|^# Issuer: .*\r?\n# Subject: .*\r?\n# Label: "/m;
/** An application's own package for signing in with other services, where a copied library would have a folder. */
const OWN_THIRD_PARTY = /\/third[-_]?party\/(?=[^/]+\.(go|java|kt|cs|tsx?|rb)$)/i;
/** A shop's vendors are its own subject. */
const OWN_VENDORS =
  /(?<=(?:^|\/)(?:controllers|models|services|areas|api|routes|pages|features)\/(?:[^/]+\/)?)vendors?\//i;
/** Some workspaces keep their packages here, so that Node.js finds them with no links. */
const OWN_MODULES = /^packages\/node_modules\//;
const GENERATED_PATH =
  /(^|\/)(generated|generated-sources|__generated__)\/|(^|\/)dist\/.*\.([cm]?js|ts|html)$|\/assets\/[\w.]+-(?=[a-z-]*\d)\w{8}\.js$|\.(min|bundle|chunk)\.[cm]?js$|\.pb\.(go|cc|h)$|_pb2(_grpc)?\.py$|[._]generated\.\w+$|\.(g|designer)\.cs$|(^|\/)(mockServiceWorker\.js|gradle\/verification-keyring\.\w+)$|\.[\da-f]{20}\.js$/i;
const GENERATED_HEADER =
  /^[ \t]*(\/\/|#|\/?\*).*(@generated\b|\bwebpackBootstrap\b|<auto-?generated|\bgenerated\b.*\bdo not (edit|modify)|\bdo not (edit|modify)\b.*\bgenerated\b)/im;
const TEST_FOLDER = anyOf(
  [
    /(^|\/)(_?tests?|tst|__tests__|(__)?mocks(__)?|testing|e2e|(__)?(test)?fixtures(__)?|regress|fuzz(ing|ers)?)\//,
    /(^|\/)([\w.-]+[-_.]tests?|tests?[-_][\w-]+|[\w.]+\.tests?\.[\w.]+|(unit|e2e|web|integration|smoke|func)tests?)\//,
    /(^|\/)([\w.-]+[-_.])?(load|stress|perf)tests?\/|(^|\/)locustfile\.py$/,
    /(^|\/)test(data\d*|utils?|suites?|helpers?|support|cases|files|certs|keys|res|resources)\//,
    /(^|\/)(step_definitions|features\/support|__test__|e2e[-_][\w-]+|[\w.-]+[-_]e2e|test(kit|lib|bed|env)|fuzz_targets)\//,
    /(^|\/)(auto|system|functional|acceptance|regression|ui)tests\//,
    /(^|\/)(benches|conformance|cypress|molecule)\/|^(t|integration|playwright|benchmarks?)\/|(^|\/)src\/(it|jmh|benchmarks?)\//,
  ],
  "i",
);
const TEST_FILE = anyOf([
  /(^|\/)(test_[^/]*|run[-_]?tests?[-_.][^/]*|conftest\.py|tests?\.\w+|test(utils?|helpers?)\.\w+)$/,
  /(^|\/)((jest|vitest|karma|playwright|cypress)[.-](setup|conf(ig)?)|setup-?[tT]ests|test-setup)\.[cm]?[jt]s$/,
  /(^|\/)scripts\/test-[\w-]+\.([cm]?[jt]s|py|sh)$|(^|\/)test-[\w.-]+\.(pem|crt|key|p12)$/,
  /[._-](test|tests|spec|unittest)\.\w+$|\.(cy|e2e)\.[jt]sx?$/,
  /[a-z\d](Tests?|TestCase|IT)\.(java|kt|cs|php|cpp)$/,
  /(^|\/)(src\/(\w+Test|test[A-Z]\w*)|[\w.]+[a-z](Tests|TestProject))\//,
  /^specs?\/|(^|\/)spec\/.*\.rb$/,
]);
/** Named like tests, but part of the product or of its pipeline. */
const NOT_A_TEST = /(^|\/)(\.github\/workflows\/|src\/main\/(java|kotlin)\/)|[sS]elf_?[tT]ests?\.\w+$/;
/** A helper of tests that stands among the product's files. An import under `#if` is for another build. */
const TEST_FRAMEWORK =
  /(?<!#if.*\r?\n)^(import (static )?org\.(junit|testng)\.|using (Xunit|NUnit\.Framework);|import pytest\b|func .*\b(t \*testing\.T|tb? testing\.TB)\b)/m;
const EXAMPLE = anyOf(
  [
    /(^|\/)([._]?examples?|samples?|_?demos?|docs?|tutorials?)\//,
    /(^|\/)([\w.-]+[-_.](examples|samples)|[\w.]+\.(examples|samples)\.[\w.]+|(example|sample)[-_](app|config|site|project|code|plugin|script)s?)\//,
    /(^|\/)(example|sample)[-_.][^/]*\b(pem|crt|key|ya?ml|json|toml|ini|conf|cfg|env)$/,
    /\.(md|mdx|rst|adoc)$|[._-](example|sample)(\.(ya?ml|json|toml|ini|conf|cfg|env|properties|xml))?$/,
  ],
  "i",
);
/** Folders below a JVM source root spell a package, such as com/example, and say nothing of the code's role. */
const PACKAGE_FOLDERS = /((?:^|\/)src\/\w+\/(?:java|kotlin|scala)\/).*\/|(?<=^|\/)(?:com|org|net|io)\/example\//;

/** What the path and the first lines of a file say about its role. */
export function contextOf(path: string, text: string | undefined): Context {
  const place = path
    .replace(PACKAGE_FOLDERS, "$1")
    .replace(OWN_THIRD_PARTY, "/")
    .replace(OWN_VENDORS, "")
    .replace(OWN_MODULES, "");
  const header = text?.slice(0, 1500) ?? "";
  if (VENDORED.test(place) || (/\.(pem|crt)$/.test(path) && PUBLIC_ROOTS_HEADER.test(header))) return "vendored";
  if (GENERATED_PATH.test(place) || GENERATED_HEADER.test(header)) return "generated";
  if (
    TEST_FOLDER.test(place) ||
    (TEST_FILE.test(place) && !NOT_A_TEST.test(place)) ||
    TEST_FRAMEWORK.test(text?.slice(0, 4000) ?? "")
  )
    return "test";
  if (EXAMPLE.test(place)) return "example";
  return mayEmbedSource(path) || languageOf(path, Buffer.from(text?.slice(0, 100) ?? "")) ? "source" : "config";
}
