import { type CodePatch, contains, statementOf, Unsupported } from "./code-patch";
import type { Declaration } from "./flow/graph";
import { childrenOf, field } from "./shapes/shape";

/** Libraries whose calls only describe parameters or hash their argument. */
const WITHOUT_EFFECT = /crypto|security|hashlib|^EVP_|OsRng|thread_rng|^(byte|string|len)$|Spec$|SecureRandom$/i;

/** Exports, macros and format strings name a variable without a reference, so the text decides. */
function isStillNamed(patch: CodePatch, { name, value, reach, statement }: Declaration): boolean {
  const { workspace, language } = patch.program;
  const around = reach === "local" ? (statementOf(statement).parent ?? statement) : statement.tree.rootNode;
  const isElsewhere =
    reach !== "local" && workspace.filesMentioning(name, language).some((file) => file !== value.file);
  if (isElsewhere && !/^(private|static)\b/.test(statementOf(statement).text)) return true;
  return [...around.text.matchAll(new RegExp(`\\b${name.replace(/\W/g, "\\$&")}\\b`, "g"))].some(({ index }) => {
    const node = around.descendantForIndex(around.startIndex + index, around.startIndex + index + name.length);
    const isOther =
      node?.isExtra ||
      (reach === "local" &&
        patch.program.valueOf(node)?.reference === undefined &&
        node?.type.includes("identifier") &&
        node.parent?.type !== "token_tree");
    return node && !isOther && !contains(statement, node) && !patch.drops(node);
  });
}

function isRemovable(patch: CodePatch, { statement, initial, value, reach, name }: Declaration): boolean {
  const { program } = patch;
  const whole = statementOf(statement);
  const isExported =
    program.language === "go" ? /^[A-Z]/.test(name) : /^(export|public|protected|pub)\b/.test(whole.text);
  const { references, values } = program.flowOf(value.file);
  const declared = whole.descendantsOfType(["variable_declarator", "init_declarator", "var_spec", "const_spec"]);
  const isSingle =
    declared.length <= 1 &&
    !/^[^=]*,/.test(whole.text) &&
    !/statement$/.test(whole.type.replace(/^(expression|local_declaration)_statement/, ""));
  const hasEffect = references.some(
    (call) =>
      call.args && contains(whole, call.value.node) && !WITHOUT_EFFECT.test(program.names.qualified(call.value)),
  );
  const isOnlyStatement = childrenOf(whole.parent).length === 1 && program.language === "python";
  return (
    !!initial &&
    values.has(statement.id) &&
    isSingle &&
    !hasEffect &&
    !isOnlyStatement &&
    (reach === "local" || !isExported)
  );
}

/** Go rejects an unused variable, but not an unused receiver or named result. */
function markAsUsed(patch: CodePatch, { name, value, statement }: Declaration): void {
  if (value.node.parent?.type === "parameter_declaration") return;
  const whole = statementOf(statement);
  if (/switch|select/.test(whole.type))
    throw new Unsupported(statement, `has a setting, ${name}, that is declared in a switch and would be left unused`);
  // What an `if` or a `for` declares is known only inside it.
  const [first] = childrenOf(field(whole, "consequence") ?? field(whole, "body"));
  if (first) patch.insertBefore(first, `_ = ${name}`);
  else patch.insertAfter(whole, `_ = ${name}`);
}

/** Removes the key sizes, curves and options that only the replaced code read. Go does not compile with one left. */
export function removeLeftovers(patch: CodePatch): void {
  const { program } = patch;
  const handled = new Set<Declaration>();
  for (let previous = -1; previous < handled.size;) {
    previous = handled.size;
    const dropped = patch.files
      .flatMap((file) => program.flowOf(file).references)
      .filter(({ value }) => patch.drops(value.node));
    for (const declaration of new Set(dropped.flatMap((reference) => program.names.resolve(reference)))) {
      const { callable, value, statement, name } = declaration;
      if (callable || declaration.class || handled.has(declaration) || patch.drops(value.node)) continue;
      const remaining = program.referencesTo(declaration).filter((use) => !patch.drops(use.value.node));
      if (remaining.some(({ isAssigned }) => !isAssigned)) continue;
      handled.add(declaration);
      if (value.callable) {
        patch.notes.add(
          `The parameter ${name} in ${value.file}:${value.node.startPosition.row + 1} no longer has an effect.`,
        );
      } else if (remaining.length === 0 && isRemovable(patch, declaration) && !isStillNamed(patch, declaration))
        patch.removeStatement(statement);
      else if (program.language === "go" && declaration.reach === "local") markAsUsed(patch, declaration);
    }
  }
}
