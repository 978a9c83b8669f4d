import path from "node:path";
import type { Observation } from "~/contracts/finding";
import type { DetectionContext, SourceFile } from "../detector";
import { loadParser } from "../engine/parser";
import { describeSize } from "../files/limits";
import { type Embedded, embeddedInScript, embeddedInSetting } from "./embedded";
import { type Excerpt, rewrite, wholeFile } from "./excerpt";
import { includesTlsSettings } from "./includes";
import { type Dialect, LINE_FORMATS } from "./line-formats";
import { toObservation, withoutDefaults, withoutRepeats } from "./observations";
import { isSafe, unknownsBeside, withDefaultsNoted } from "./overrides";
import { isWorthParsing } from "./prefilter";
import { type ConfigFormat, recogniseFormat } from "./recognise";
import { withoutRecords } from "./records";
import { CommandReader } from "./rules/commands/index";
import { powerShellProtocolsIn, templateFunctionsIn, terraformFunctionsIn } from "./rules/functions";
import { markersIn } from "./rules/markers";
import { namedValuesIn, optionsOf } from "./rules/nested-settings";
import { resourceRule } from "./rules/resources";
import { readSetting } from "./rules/settings";
import { unfollowedLists } from "./rules/script-lists";
import type { Use } from "./rules/use";
import { PHP_FALLBACK } from "./syntax/code-settings";
import { ancestors, descendants, type Directive, textAt } from "./syntax/directive";
import { type ScriptHost, scriptOf } from "./syntax/script-hosts";
import { readShell, type Script, withoutHereDocuments } from "./syntax/shell";
import { withoutTemplateTags } from "./templates";
import { type Defaults, NAMES_KEY_TOOL, OPEN, type Settings } from "./values";
import { withYamlVariables } from "./variables/settings";
import { type Environment, shellSettings } from "./variables/shell";
import { ANSIBLE_VARIABLES, templateValuesFor } from "./variables/template-values";
import { TerraformFiles } from "./variables/terraform";

const LARGEST_FILE = 2 * 1024 * 1024;
/** A script in a ConfigMap may write a settings file, but nothing real goes deeper. */
const DEEPEST_EMBEDDING = 3;
const RESOURCE_DEFINITION = /^kind: CustomResourceDefinition/m;
const RESOURCES: Dialect = { product: "", rule: resourceRule, nests: true };

const MAY_HAVE_DEFAULTS = /\$|\bvar\.|\{\{|<%|Parameters|parameters\(|\benv\(/;

const terraformFiles: Record<Defaults, WeakMap<DetectionContext, TerraformFiles>> = {
  kept: new WeakMap(),
  replaced: new WeakMap(),
};

interface Job {
  excerpt: Excerpt;
  format: ConfigFormat;
  context: DetectionContext;
  depth: number;
  /** The variables of the file that holds this text. */
  environment: Environment;
  defaults: Defaults;
}

function reportSyntaxError({ context, excerpt, depth, format, defaults }: Job): void {
  if (depth === 0 && defaults === "kept")
    context.reportFailure(excerpt.path, "settings-syntax", `Not valid ${format}; read as far as possible`);
}

async function readEmbedded(job: Job, settings: Settings, parts: Embedded[]): Promise<Observation[]> {
  const observations: Observation[][] = [];
  for (const { excerpt, format, holder } of job.depth < DEEPEST_EMBEDDING ? parts : []) {
    const environment: Environment = (name, depth) => settings.lookup?.(name, holder, depth) ?? [];
    observations.push(await read({ ...job, excerpt, format, environment, depth: job.depth + 1 }));
  }
  return observations.flat();
}

async function readTree(
  job: Job,
  own: Settings,
  dialect: Dialect,
  directives = descendants(own.root),
): Promise<Observation[]> {
  // A here-document's variables are those of the script around it.
  const settings: Settings = {
    ...own,
    lookup(reference, from, depth) {
      const values = own.lookup?.(reference, from, depth) ?? [];
      return values.length > 0 ? values : job.environment(reference, depth);
    },
  };
  const embedded: Embedded[] = [];
  const usesOf = (directive: Directive): Use[] =>
    dialect.rule?.(settings, directive) ?? readSetting(settings, directive, dialect.product);
  const uses = directives.flatMap((directive) => {
    const direct = usesOf(directive);
    if (!dialect.nests || direct.length > 0) return direct;
    const inner = embeddedInSetting(settings.excerpt, directive);
    if (inner) embedded.push(inner);
    const named = namedValuesIn(directive);
    const options = inner || directive.name === "value" ? [] : optionsOf(directive);
    return [...named, ...options, ...named.flatMap((setting) => optionsOf(setting))].flatMap(usesOf);
  });
  const isListener = ({ rule }: Use): boolean => rule === "listener";
  const areDescribed = uses.some(isListener) && includesTlsSettings(own.root, job.context);
  const observations = uses
    .filter((use) => !areDescribed || !isListener(use))
    .map((use) => toObservation(settings.excerpt, job.format, use));
  return observations.concat(await readEmbedded(job, settings, embedded));
}

async function readYaml(job: Job): Promise<Observation[]> {
  // Resource definitions are large, and describe settings without making any.
  const isSkipped = (document: string): boolean => RESOURCE_DEFINITION.test(document) || !isWorthParsing(document);
  const relevant =
    job.format === "json"
      ? rewrite(job.excerpt, /^[ \t]*\/\/.*|\r(?!\n)/gm, ([text]) => (text === "\r" ? "\n" : ""))
      : rewrite(rewrite(job.excerpt, /\r(?!\n)/g, "\n"), /(?:^(?!---)[^\n]*(?:\n|$))+/gm, ([text]) =>
          isSkipped(text) ? "" : text,
        );
  // Pasted YAML has no-break spaces, and some editors indent it with tabs.
  const excerpt = rewrite(relevant, /\u00A0|^\t+/gm, ([text]) => text.replaceAll("\t", "  ").replace("\u00A0", " "));
  const json = job.format === "json" ? (await import("./syntax/json")).parseJson(excerpt.text) : undefined;
  const { root, error } = json ?? (await import("./syntax/yaml")).parseYaml(excerpt.text);
  // What is left of a template need not be valid, and its author has nothing to mend.
  const isDamaged = Boolean(error) && !/\{[{%]|<%/.test(excerpt.source);
  if (isDamaged) reportSyntaxError(job);
  const all = await readTree(job, withYamlVariables(excerpt, root, job.defaults), RESOURCES);
  // A variable's file or size is reported where a task or a template uses it. A loop over a table's entries is not followed.
  const isUsedElsewhere = ({ operation, pattern, range }: Observation): boolean =>
    (operation === "load" && !/[ \t]/.test(excerpt.source.charAt((range?.start ?? 0) - 1))) ||
    pattern.endsWith(".rsa-size");
  const found = ANSIBLE_VARIABLES.test(excerpt.path) ? all.filter((observation) => !isUsedElsewhere(observation)) : all;
  return isDamaged ? found.map(withoutDefaults) : found;
}

/** Values in these blocks are reported where a resource uses them. */
function isOnlyDefinition(directive: Directive): boolean {
  const [top, below] = [directive, ...ancestors(directive)].slice(0, -1).reverse();
  if (top?.name === "module") return Boolean(textAt(top, "source")?.startsWith(".")) && below === directive;
  return top?.name === "locals" ? below === directive : /^(variable|output|data|terraform)$/.test(top?.name ?? "");
}

async function readTerraform(job: Job): Promise<Observation[]> {
  const files =
    terraformFiles[job.defaults].get(job.context) ??
    new TerraformFiles(job.context, await loadParser("hcl"), job.defaults);
  terraformFiles[job.defaults].set(job.context, files);
  const settings = files.settingsOf(job.excerpt);
  if (settings.hasErrors) reportSyntaxError(job);
  const directives = descendants(settings.root).filter((directive) => !isOnlyDefinition(directive));
  const calls = terraformFunctionsIn(job.excerpt).map((use) => toObservation(job.excerpt, job.format, use));
  const found = await readTree(job, settings, RESOURCES, directives);
  return calls.concat(settings.hasErrors ? found.map(withoutDefaults) : found);
}

async function parseScript({ text }: { text: string }): Promise<Script> {
  const tree = (await loadParser("bash"))(text);
  try {
    const rest = tree.rootNode.hasError ? withoutHereDocuments(text) : undefined;
    if (!rest?.documents.length) return readShell(tree.rootNode, text);
    const script = await parseScript(rest);
    return { ...script, documents: [...rest.documents, ...script.documents] };
  } finally {
    tree.delete();
  }
}

/** The variables of the files that a script sources from its own folder. */
async function sourcedBy({ context, excerpt, environment, defaults }: Job, script: Script): Promise<Environment> {
  let outer = environment;
  for (const { args } of script.root.children.filter(({ name }) => name === "." || name === "source").slice(0, 8)) {
    const name = path.posix.join(path.posix.dirname(excerpt.path), (args[1]?.text ?? "").replace(/^\$\{[^}]*\}\//, ""));
    const text = context.read(name)?.text;
    if (text === undefined || text.length > LARGEST_FILE) continue;
    const sourced = scriptOf("shell", wholeFile(name, text));
    const { root, lookup } = shellSettings(sourced, await parseScript(sourced), outer, { defaults });
    outer = (variable, depth) => lookup?.(variable, { ...root, start: root.end }, depth) ?? [];
  }
  return outer;
}

async function readScript(job: Job): Promise<Observation[]> {
  const excerpt = scriptOf(job.format as ScriptHost, job.excerpt);
  const script = await parseScript(excerpt);
  const settings = shellSettings(excerpt, script, await sourcedBy(job, script), {
    isMakefile: job.format === "make",
    defaults: job.defaults,
  });
  const commands = new CommandReader(settings, script);
  const uses = script.root.children.flatMap((command) => commands.read(command));
  // A variable that the script does not use itself is a setting for the programs that it starts.
  const exported = script.assignments
    .map(({ directive }) => directive)
    .filter(
      ({ name }) =>
        !new RegExp(`\\$[{(]?${name.replace(/\W/g, "")}\\b`).test(excerpt.text) || /_OPT(ION)?S$/.test(name),
    );
  uses.push(
    ...exported
      .flatMap((variable) => [variable, ...optionsOf(variable)])
      .flatMap((setting) => readSetting(settings, setting, "")),
  );
  const observations = uses.map((use) => toObservation(excerpt, job.format, use));
  observations.push(...(await readEmbedded(job, settings, embeddedInScript(excerpt, script))));
  const lists = unfollowedLists(settings, script, observations);
  observations.push(...powerShellProtocolsIn(job.excerpt).map((use) => toObservation(job.excerpt, job.format, use)));
  return observations.concat(lists.map((use) => toObservation(excerpt, job.format, use)));
}

function read(job: Job): Promise<Observation[]> {
  const { excerpt, format } = job;
  const lineFormat = LINE_FORMATS[format];
  if (lineFormat) {
    const root = lineFormat.parse(excerpt.text, excerpt.path);
    return readTree(job, lineFormat.variables?.(excerpt, root, job.defaults) ?? { excerpt, root }, lineFormat);
  }
  if (format === "yaml" || format === "json") return readYaml(job);
  return format === "terraform" ? readTerraform(job) : readScript(job);
}

/** An operator's installation file is large for its resource definitions, which are never parsed. */
function isMostlyDefinitions(name: string, text: string): boolean {
  if (!/\.ya?ml$/i.test(name)) return false;
  const rest = text.split(/^---/m).filter((document) => !RESOURCE_DEFINITION.test(document));
  return rest.reduce((size, document) => size + document.length, 0) <= LARGEST_FILE;
}

export async function detectSettings(file: SourceFile, context: DetectionContext): Promise<Observation[]> {
  const source = wholeFile(file.path, file.text ?? "");
  if (source.text.length > LARGEST_FILE && !isMostlyDefinitions(file.path, source.text)) {
    if (recogniseFormat(file.path, "")) {
      context.reportFailure(
        file.path,
        "settings-too-large",
        `Not read as settings: larger than ${describeSize(LARGEST_FILE)}`,
      );
    }
    return [];
  }
  const isTemplate = /\{[{%]|<%|%\{/.test(source.text) && recogniseFormat(file.path, "") !== "terraform";
  const lookup = isTemplate ? await templateValuesFor(file.path, context) : undefined;
  const excerpt = lookup ? withoutTemplateTags(source, lookup) : source;
  const format = recogniseFormat(file.path, excerpt.text);
  const calls = isTemplate
    ? templateFunctionsIn(source).map((use) => toObservation(source, format ?? "template", use))
    : [];
  const readAs = async (text: Excerpt, defaults: Defaults): Promise<Observation[]> =>
    format ? read({ excerpt: text, format, context, depth: 0, environment: () => [], defaults }) : [];
  const settings = await readAs(excerpt, "kept");
  if (settings.some(isSafe) && MAY_HAVE_DEFAULTS.test(source.text)) {
    const open = lookup
      ? withoutTemplateTags(source, (name) => (NAMES_KEY_TOOL.test(name) ? lookup(name) : OPEN))
      : source;
    const replaced = format === "php-settings" ? rewrite(open, PHP_FALLBACK, "") : open;
    settings.push(...unknownsBeside(settings, await readAs(replaced, "replaced")));
  }
  const marked = markersIn(source).map((use) => toObservation(source, format ?? "text", use));
  return withoutRepeats([
    ...calls,
    ...marked,
    ...withDefaultsNoted(file.path, withoutRecords(file.path, source.text, settings)),
  ]);
}
