import type { DetectionContext } from "~/scanner/detector";
import { wholeFile } from "../excerpt";
import { isReportedSetting } from "../rules/settings";
import { type Directive, select } from "../syntax/directive";
import type { TemplateLookup } from "../templates";
import { definedBy, OPEN, REPORTED_ELSEWHERE, type Settings, UNSETTLED, type Value } from "../values";

/** Later files lose to earlier ones, as in Ansible. */
const OWN_FILES = ["values.yaml", "vars/main.yml", "vars/main.yaml", "defaults/main.yml", "defaults/main.yaml"];
export const ANSIBLE_VARIABLES = /(^|\/)((defaults|vars)\/(main\/)?[^/]+\.ya?ml|(group|host)_vars\/.+)$/;
const INVENTORY = /(^|\/)(group|host)_vars\//;
const EVERY_HOST = /group_vars\/all\b/;
const TEST_SET_UP = /(^|\/)(tests?|molecule)\//;

interface Repository {
  parsed: Map<string, Settings | undefined>;
  /** Ansible's variable files, by the names that they define. */
  definers?: Map<string, string[]>;
}

const repositories = new WeakMap<DetectionContext, Repository>();

function indexVariables(context: DetectionContext): Map<string, string[]> {
  const definers = new Map<string, string[]>();
  for (const path of context.paths.filter((name) => ANSIBLE_VARIABLES.test(name) && !TEST_SET_UP.test(name))) {
    for (const name of context.read(path)?.text?.match(/^\w+(?=:)/gm) ?? [])
      definers.set(name, [...(definers.get(name) ?? []), path]);
  }
  return definers;
}

function valuesIn(settings: Settings, definition: Directive): Value[] {
  const values = definedBy(settings, definition, 0);
  if (values.some(({ text }) => text.includes("{%"))) return OPEN;
  if (values.some(({ text }) => text.includes("{{")))
    return values.map(({ text, trace }) => ({ text: text.replace(/\{\{[^]*\}\}/, UNSETTLED), trace }));
  return isReportedSetting(settings, definition) ? [{ text: REPORTED_ELSEWHERE, trace: [] }] : values;
}

/** Which inventory or role applies is not known, so definitions that disagree leave the value open. */
function agreed(definitions: Value[][]): Value[] | undefined {
  const texts = new Set(definitions.map((values) => values.map(({ text }) => text).join()));
  return texts.size > 1 ? OPEN : definitions[0];
}

/** The values that a Helm chart gives its templates, or Ansible's plays, inventories and roles theirs. */
export async function templateValuesFor(path: string, context: DetectionContext): Promise<TemplateLookup> {
  const folder = /^(.*\/|)(?:templates|tasks|handlers)\//.exec(path)?.[1];
  const { parseYaml } = await import("../syntax/yaml");
  const repository: Repository = repositories.get(context) ?? { parsed: new Map() };
  repositories.set(context, repository);
  const load = (name: string): Settings | undefined => {
    if (!repository.parsed.has(name)) {
      const text = context.read(name)?.text;
      repository.parsed.set(
        name,
        text === undefined ? undefined : { excerpt: wholeFile(name, text), root: parseYaml(text).root },
      );
    }
    return repository.parsed.get(name);
  };
  const definitionsIn = (files: string[], keys: string[]): Value[][] =>
    files.flatMap((file) => {
      const settings = load(file);
      const definitions = settings ? select(settings.root, "", ...keys).filter(({ args }) => args.length > 0) : [];
      return settings ? definitions.map((definition) => valuesIn(settings, definition)) : [];
    });
  const isPlaybook = /\.ya?ml$/.test(path) && /^\s+vars:/m.test(context.read(path)?.text ?? "");

  return (name) => {
    const keys = name.replace(/^\.Values\./, "").split(".");
    const [own] = definitionsIn(folder === undefined ? [] : OWN_FILES.map((file) => folder + file), keys);
    if (name.startsWith(".")) return own ?? [];
    const definers = (repository.definers ??= indexVariables(context)).get(keys[0] ?? "") ?? [];
    const inPlay = definitionsIn(isPlaybook ? [path] : [], ["vars", ...keys]);
    const inventory = definers.filter((file) => INVENTORY.test(file));
    // What one group sets leaves the role's default in force for the others.
    const defaults = own && !inventory.some((file) => EVERY_HOST.test(file)) ? [own] : [];
    const inRoles = (): Value[] | undefined => agreed(definitionsIn(definers, keys));
    return agreed(inPlay) ?? agreed([...definitionsIn(inventory, keys), ...defaults]) ?? inRoles() ?? [];
  };
}
