import { Unsupported } from "~/refactor/keys/code-patch";
import type { Reference, Value } from "~/refactor/keys/flow/graph";
import type { Program } from "~/refactor/keys/flow/program";
import { as, from, key, type Row, type Use } from "~/refactor/keys/site";
import { beside, hashOf, homeOf, type Migration, relativeTo, type SignatureSite } from "../dialect";
import signFinal from "../sources/sign_final.h?raw";
import { helperOf } from "./openssl-helpers";

/** The one call that finishes what this call starts. It is the one that is given the key. */
function finalOf({ program, reference, value }: Use): Reference | undefined {
  const context = reference.args?.[0]?.value.node.text;
  return program
    .flowOf(value.file)
    .references.find(
      (call) =>
        /^EVP_(Sign|Verify)Final$/.test(call.name) &&
        call.scope.callable === reference.scope.callable &&
        call.value.node.startIndex > value.node.startIndex &&
        call.args?.[0]?.value.node.text === context,
    );
}

function init(use: Use): SignatureSite {
  const [context, final] = [use.argument(0), finalOf(use)];
  const given = final?.args?.[3]?.value;
  const between =
    use.program.workspace.text(use.value.file)?.slice(use.node.endIndex, final?.value.node.startIndex) ?? "";
  const names = given?.node.text.match(/\w+/g) ?? [];
  const isAtHand =
    /^[\w.>-]+(\.get\(\))?$/.test(given?.node.text ?? "") &&
    !new RegExp(`\\b${names[0]}\\b`).test(between.replace(/EVP_PKEY_(get_size|size|free)\([^()]*\)/g, ""));
  return {
    scheme: hashOf(use.text(1)),
    isClassical: true,
    follows: [as("signer", context), key(given)],
    problem:
      isAtHand && !context?.node.text.startsWith("&")
        ? undefined
        : `is not at hand where ${use.name} is called. Use EVP_DigestSignInit first`,
    rewrite: (migration) => migration.patch.replaceCall(use.node, `${helperOf(migration)}_init`, context, given),
  };
}

/** Whether the buffer is an array, or is made with a number or with the key's size. Each of those grows. */
export function hasKnownRoom(program: Program, buffer: Value, depth = 0): boolean {
  return program.originsOf(buffer).every((origin) => {
    const { node, reference } = origin;
    if (node.parent?.type === "array_declarator" || /^(NULL|nullptr)$/.test(node.text)) return true;
    if (
      (depth > 0 && program.numberOf(origin) !== undefined) ||
      /^(EVP_PKEY_(get_)?|RSA_|ECDSA_)size$/.test(reference?.name ?? "")
    )
      return true;
    const size = /malloc$/.test(reference?.name ?? "")
      ? reference?.args?.[0]?.value
      : program.valueOf(/^new_expression$/.test(node.type) ? node.lastNamedChild?.firstNamedChild : undefined);
    return !!size && depth < 2 && hasKnownRoom(program, size, depth + 1);
  });
}

function addSignFinal(migration: Migration, file: string): void {
  const { patch, target, isHybrid } = migration;
  const header = beside(homeOf(migration), "sign_final.h");
  const text = signFinal.replaceAll("3309", String(target.signatureBytes));
  const forHybrid = text
    .replace("message_signer.h", "composite_signature.h")
    .replaceAll("message_", "composite_")
    .replace("MESSAGE_", "COMPOSITE_");
  patch.addFile(header, isHybrid ? forHybrid : text);
  patch.imports.push({ file, module: `"${relativeTo(file, header)}"` });
}

function final(use: Use): SignatureSite {
  const isSigning = use.name === "EVP_SignFinal";
  const [context, signature, length] = [0, 1, 2].map((index) => use.argument(index));
  return {
    does: isSigning ? "produce" : "consume",
    follows: [as("signer", context), key(use.argument(3)), from("output", signature), from("output-length", length)],
    rewrite(migration) {
      const { patch, program, group } = migration;
      if (
        ![...group.sites].some(
          ({ node }) =>
            /^EVP_(Sign|Verify)Init/.test(node.text) &&
            program.valueOf(node)?.reference?.scope.callable === use.reference.scope.callable,
        )
      )
        throw new Unsupported(
          use.node,
          "is given to a signer that was started elsewhere. Use EVP_DigestSignInit first",
        );
      if (isSigning && signature && !hasKnownRoom(program, signature))
        throw new Unsupported(signature.node, "has its signatures written to a buffer whose size cannot be read");
      if (isSigning) addSignFinal(migration, use.value.file);
      patch.replaceCall(
        use.node,
        `${helperOf(migration)}_${isSigning ? "sign_into" : "verify_final"}`,
        context,
        signature,
        length,
      );
    },
  };
}

/** `EVP_SignInit` and its kin, which take the key last. */
export const LEGACY_CALLS: Row<SignatureSite>[] = [
  [/^EVP_(Sign|Verify)Init(_ex)?$/, init],
  [/^EVP_(Sign|Verify)Final$/, final],
];
