import type { Finding } from "~/contracts/finding";
import { ifAffordable } from "~/refactor/keys/flow/budget";
import type { Callable, Reference, Value } from "~/refactor/keys/flow/graph";
import { Program } from "~/refactor/keys/flow/program";
import { isTest } from "~/refactor/keys/limits";
import { functionName, type Site, unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
import type { Member } from "./group";
import { decline } from "./site";

const ENCRYPTS = /encrypt|encipher|(?<!un)seal|^_*enc(?![a-z])/i;
const DECRYPTS = /decrypt|decipher|unseal|^_*dec(?![a-z])/i;
const FRONT_END = /\.([cm]?[jt]sx?|vue|svelte|astro|html?|ejs|jsp)$/;
const MAX_FUNCTIONS = 12;
const MAX_CALLING_LENGTH = 1_500_000;

const nameOf = (callable: Callable | undefined): string => callable?.declaration?.name ?? "";
const encrypts = (name: string): boolean => ENCRYPTS.test(name) && !DECRYPTS.test(name);

const callableAt = (program: Program, { file, node }: Site): Callable | undefined =>
  program.flowOf(file).values.get(unitOf(node).id)?.defines;

/** The function that sets the cipher up. Where that only makes it, the file's functions that are named for the job too. */
function functionsAt(program: Program, site: Site, isNamedSo: (name: string) => boolean): Callable[] {
  const own = callableAt(program, site);
  const named = isNamedSo(nameOf(own))
    ? []
    : program.flowOf(site.file).declarations.filter(({ name }) => isNamedSo(name));
  return [...new Set([own, ...named.map(({ callable }) => callable)])].filter((item) => item !== undefined);
}

/** Every call of that name outside tests. Path aliases and injected services hide calls from a search by import. */
function callsNamed(program: Program, name: string): Reference[] | undefined {
  const { workspace, language } = program;
  const call = new RegExp(String.raw`(?<![\w$])${name.replace(/\W/g, "\\$&")}\s*[(<]`);
  const texts = workspace
    .filesMentioning(name, language)
    .map((file) => ({ file, text: workspace.text(file) ?? "" }))
    .filter(({ file, text }) => call.test(text) && !isTest(program, file));
  if (texts.reduce((sum, { text }) => sum + text.length, 0) > MAX_CALLING_LENGTH) return undefined;
  return ifAffordable(() =>
    texts.flatMap(({ file }) => program.flowOf(file).references.filter((item) => item.name === name && item.args)),
  );
}

/** The values that start as the cipher's output: what its function gives, and the calls of that and of its wrappers. */
export function resultsOf(program: Program, site: Site, needsAll: boolean): Value[] {
  const functions = functionsAt(program, site, encrypts);
  const results = functions.map(({ result }) => result);
  const names = new Set(functions.map(nameOf).filter(encrypts));
  for (const name of names) {
    const calls = callsNamed(program, name);
    if (!calls && needsAll)
      decline(
        site,
        `gives equal output for equal messages, and \`${name}\` is called in too much code to see if that is compared`,
      );
    for (const call of calls ?? []) {
      // The cipher object's own `encrypt` has this name too.
      const wrapper = call.scope.callable;
      if (wrapper && functions.includes(wrapper) && call.object) continue;
      results.push(call.value);
      if (!wrapper || !encrypts(nameOf(wrapper)) || names.size >= MAX_FUNCTIONS) continue;
      names.add(nameOf(wrapper));
      results.push(wrapper.result);
    }
  }
  return [...new Set(results)];
}

/** Whether anything outside tests leads to one of these ciphers, other than wrappers that nothing calls. */
function isInUse(program: Program, sites: Site[], isNamedSo: (name: string) => boolean): boolean | undefined {
  const functions = sites.flatMap((site) => functionsAt(program, site, isNamedSo));
  const names = new Set(functions.map(nameOf));
  if (functions.length < sites.length || ![...names].every(isNamedSo)) return undefined;
  for (const name of names) {
    const files = program.workspace.filesMentioning(name, program.language).filter((file) => !isTest(program, file));
    if (files.length > MAX_FUNCTIONS) return true;
    for (const { name: used, scope } of files.flatMap((file) => program.flowOf(file).references)) {
      if (used === name && !isNamedSo(nameOf(scope.callable))) return true;
      if (used === name) names.add(nameOf(scope.callable));
    }
  }
  return false;
}

/** A function that decrypts and that nothing calls, as a front end's copy of a helper often has. */
export function isUnusedReader(workspace: Workspace, finding: Finding): boolean {
  const node = workspace.nodeOf(finding);
  const name = (node && functionName(unitOf(node))?.text) ?? "";
  const mention = new RegExp(String.raw`(?<![\w$])${name.replace(/\W/g, "\\$&")}(?![\w$])`, "g");
  const files = /^(type|java)script$/.test(finding.language)
    ? workspace.paths.filter((file) => FRONT_END.test(file))
    : [];
  // Its own definition is one mention. Markup may call it too, so this goes by text.
  return DECRYPTS.test(name) && files.flatMap((file) => workspace.text(file)?.match(mention) ?? []).length === 1;
}

/** Where the program encrypts and never decrypts, another program reads the output, or it is compared like a hash. */
export function requireUsedReader(workspace: Workspace, members: Member[]): void {
  const own = members.filter(({ finding }) => finding.context !== "test");
  const [writers = [], readers = []] = (["encrypts", "decrypts"] as const).map((job) =>
    own.flatMap((member) => (member[job] ? member.spot : [])),
  );
  const [reader] = readers;
  if (!reader) return;
  const program = Program.of(workspace, workspace.language(reader.file) ?? "");
  const isWrittenOnly = (): boolean =>
    isInUse(program, readers, (name) => DECRYPTS.test(name)) === false && isInUse(program, writers, encrypts) === true;
  if (ifAffordable(isWrittenOnly))
    decline(
      reader,
      "is called to encrypt, and nothing outside tests calls the code that decrypts, so another program reads its output or it is compared",
    );
}
