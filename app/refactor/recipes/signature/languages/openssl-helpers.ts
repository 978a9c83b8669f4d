import type { Node } from "web-tree-sitter";
import { contains, statementOf, Unsupported } from "~/refactor/keys/code-patch";
import { field } from "~/refactor/keys/shapes/shape";
import { beside, homeOf, type Editing, type Migration, relativeTo } from "../dialect";
import messageSigner from "../sources/message_signer.h?raw";
import { compositeSource } from "../target";

const VERSION_GUARD = "OPENSSL_VERSION_NUMBER < 0x30500000L";

/** The prefix of the helper's functions, where the context is a helper's and not OpenSSL's own. */
export function helperOf({ isHybrid, group }: Migration): "composite" | "message" | undefined {
  if (isHybrid) return "composite";
  return [...group.sites].some(({ node }) =>
    /^(::)?EVP_(Digest(Sign|Verify)?|Sign|Verify)(Update|Final)\b/.test(node.text),
  )
    ? "message"
    : undefined;
}

/** Whether a function takes text out of a memory BIO, and has an array that it may put it in. */
export const isCopiedToArray = (code: string): boolean =>
  code.includes("BIO_s_mem") && /\bBIO_(read|gets|get_mem|ctrl)/.test(code) && /char \w+\[\w+\]/.test(code);

/** Takes out a call that sets an option, together with the check of its result. */
export function dropSetting({ patch }: Editing, call: Node): void {
  let test = call;
  while (
    /^(parenthesized|unary)_expression$|^condition_clause$/.test(test.parent?.type ?? "") ||
    isComparison(test.parent)
  )
    test = test.parent ?? test;
  const { parent } = test;
  const condition = test.text.replace(call.text, "@").replace(/[\s()]/g, "");
  const isFailure = /^(!@|@(<=0|<1|!=1|==0|<0)|(1!=|0>=|0==)@)$/.test(condition);
  const isSuccess = /^(@|@(>0|==1|>=1)|1==@)$/.test(condition);
  const other = parent?.namedChildren.find(({ id }) => id !== test.id);
  if (parent?.type === "expression_statement") patch.removeStatement(call);
  else if (
    isFailure &&
    parent?.type === "if_statement" &&
    !field(parent, "alternative") &&
    statementOf(parent).id === parent.id
  )
    patch.remove(parent);
  else if (
    parent &&
    field(parent, "operator")?.text === (isFailure ? "||" : isSuccess ? "&&" : "") &&
    !patch.touches(other ?? parent)
  )
    patch.replace(parent, other);
  else patch.replace(call, "1");
}

const isComparison = (node: Node | null): boolean => /^([<>]=?|[!=]=)$/.test(field(node, "operator")?.text ?? "");

/** A smart pointer is given its destructor next to its value. */
function destructorsBeside(node: Node): Node[] {
  const siblings = /_list$/.test(node.parent?.type ?? "") ? (node.parent?.namedChildren ?? []) : [];
  return siblings.filter(({ type, text }) => type === "lambda_expression" || /^&?(::)?\w+_(free|destroy)$/.test(text));
}

const USES_DIGEST = /^EVP_(MD_CTX_|Digest(Init|Update|Final|Sign|Verify)|Sign|Verify)/;
const USES_KEY =
  /^(EVP_(PKEY_|\w+_gen$|Digest(Sign|Verify)|Sign|Verify|Seal|Open)|PEM_|[di]2[di]_|X509|SSL_|OSSL_|ENGINE_)/;

const USES_LOW_LEVEL_KEY = /^(RSA_|EC_KEY_|ECDSA_|ECDH_)|_(RSA|EC)[A-Za-z_]*$/;
/** The role of an `RSA` or an `EC_KEY`. */
export const LOW_LEVEL_KEY = "low-level-key";

/** No value leads to an overloaded deleter or a conversion operator. Where the type serves nothing else, they change too. */
function retypeRest(
  { patch, program, group }: Editing,
  role: string,
  pattern: RegExp,
  rename: (node: Node) => void,
): void {
  const sites = new Set([...group.sites].map(({ node }) => node.id));
  const uses = { signer: USES_DIGEST, [LOW_LEVEL_KEY]: USES_LOW_LEVEL_KEY }[role] ?? USES_KEY;
  const isShared = (role === LOW_LEVEL_KEY ? ["RSA", "EC_KEY"] : ["EVP_"])
    .flatMap((word) => program.workspace.filesMentioning(word, "c"))
    .flatMap((file) => program.flowOf(file).references)
    .some(
      ({ name, args, value }) =>
        args &&
        uses.test(name) &&
        !/_(free|destroy)$|^EVP_MD_CTX_(new|create)$/.test(name) &&
        !sites.has(value.node.id),
    );
  for (const file of new Set(group.holders.map(({ value }) => value.file))) {
    const names = program.workspace.syntax(file)?.descendantsOfType(["identifier", "type_identifier"]) ?? [];
    for (const name of names.filter((node) => pattern.test(node.text) && !patch.drops(node))) {
      const definition = statementOf(name);
      const isConversion = field(definition, "declarator")?.type === "operator_cast";
      const isOwn =
        isConversion && group.holders.some((item) => item.role === role && contains(definition, item.value.node));
      const owner = field(definition.parent?.parent, "name")?.text;
      if (!isShared || isOwn) rename(name);
      else if (isConversion && group.holders.some((item) => item.role === role && item.value.type?.text === owner))
        throw new Unsupported(name, `shares the class ${owner} with something that must not change`);
    }
  }
}

/** Renames a type and its destructor in the declarations of what the trace reached, and in the aliases that those use. */
export function retype(migration: Editing, role: string, pattern: RegExp, type: string, destructor: string): void {
  const { patch, program, group } = migration;
  const reached = group.holders.filter((holder) => holder.role === role).map(({ value }) => value);
  const rename = (node: Node): void =>
    patch.replaceWithin(node, pattern, ([name]) => {
      if (/_(new|create)$/.test(name)) return destructor.replace(/free$/, "new");
      return /_(free|destroy)$/.test(name) ? destructor : type;
    });
  const aliases = new Set<string>();
  for (const value of reached) {
    for (const name of destructorsBeside(value.node)) rename(name);
    if (!value.type) continue;
    const shared = program
      .flowOf(value.file)
      .typed.find((other) => other.type?.id === value.type?.id && !reached.includes(other));
    if (shared && pattern.test(value.type.text))
      throw new Unsupported(
        shared.node,
        "is declared in one statement with a variable that must not change. Declare them apart first",
      );
    rename(value.type);
    if (!pattern.test(value.type.text) || value.type.text.includes("<"))
      for (const word of value.type.text.match(/\b[A-Z]\w+|\w+_(ptr|t)\b/g) ?? []) aliases.add(word);
  }
  for (const alias of aliases) {
    for (const file of pattern.test(alias) || /^(unique|shared)_ptr$/.test(alias)
      ? []
      : program.workspace.filesMentioning(alias, "c")) {
      const { typed } = program.flowOf(file);
      const kinds = ["alias_declaration", "type_definition", "struct_specifier"];
      const definitions = program.workspace.syntax(file)?.descendantsOfType(kinds) ?? [];
      const definition = definitions.find(
        (node) => (field(node, "name") ?? field(node, "declarator"))?.text.replace("*", "").trim() === alias,
      );
      const isHolder = definition && reached.some(({ node }) => contains(definition, node));
      const stranger = typed.find((value) => value.type?.text === alias && !reached.includes(value));
      if (stranger && !isHolder)
        throw new Unsupported(stranger.node, `shares the type ${alias} with something that must not change`);
      if (!definition || isHolder) continue;
      rename(definition);
      for (const word of definition.text.match(/\w*(Deleter|Free)\w*/g) ?? []) aliases.add(word);
    }
  }
  retypeRest(migration, role, pattern, rename);
}

/** Adds the helper and its types, or else a check of the version: code for 3.5 compiles against 3.0 and then fails. */
export function finishOpenSsl(migration: Migration): void {
  const { patch, program, target, isHybrid } = migration;
  const helper = helperOf(migration);
  const home = homeOf(migration);
  if (!helper) {
    const include = program.workspace
      .syntax(home)
      ?.descendantsOfType("preproc_include")
      .findLast(({ text }) => text.includes("openssl/"));
    const first = include ?? program.workspace.syntax(home)?.descendantsOfType("preproc_include").at(-1);
    const guard = `\n#if ${VERSION_GUARD}\n#error "${target.name} needs OpenSSL 3.5 or later"\n#endif\n`;
    if (first && !patch.textOf(home).includes(VERSION_GUARD)) patch.insert(home, first.endIndex, guard);
    return;
  }
  retype(
    migration,
    "signer",
    /\bEVP_MD_CTX(_free|_destroy|_new|_create)?\b/,
    `${helper.toUpperCase()}_CTX`,
    `${helper}_ctx_free`,
  );
  if (isHybrid) retype(migration, "key", /\bEVP_PKEY(_free)?\b/, "COMPOSITE_KEY", "composite_key_free");
  else patch.notes.add("The message is now held in memory until it is signed or verified.");
  const file = beside(home, isHybrid ? "composite_signature.h" : "message_signer.h");
  patch.addFile(file, isHybrid ? compositeSource("c", target) : messageSigner.replaceAll("ML-DSA-65", target.name));
  for (const { file: user, text } of patch.edits()) {
    if (text.toLowerCase().includes(`${helper}_`))
      patch.imports.push({ file: user, module: `"${relativeTo(user, file)}"` });
  }
}
