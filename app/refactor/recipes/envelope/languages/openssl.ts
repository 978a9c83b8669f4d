import type { Node } from "web-tree-sitter";
import { type Edit, indentAt, insert, replace } from "~/refactor/editing/edits";
import { Program } from "~/refactor/keys/flow/program";
import { beside, relativeTo } from "~/refactor/recipes/signature/dialect";
import { type Call, callOf, field, statementOf, unitOf } from "~/refactor/syntax/nodes";
import { variableAt } from "~/refactor/syntax/variables";
import { ENVELOPE_SOURCES } from "~/scanner/helpers/envelope";
import { decline, type Dialect, NOT_ONE_MESSAGE, type Spot, UNKNOWN_API } from "../site";
import fileAdapter from "../sources/aes_envelope_file.h?raw";
import { redirectToFile } from "./openssl-files";
import { argumentsOf, isDiscarded, onlyValueOf, repeatable, repeats } from "../uses";
import { growBuffers, growInput, requireNoFixedCopy } from "./openssl-buffers";

const KEY_BYTES: [RegExp, number][] = [
  [/^EVP_aes_128_/, 16],
  [/^EVP_aes_192_|^EVP_des_ede3/, 24],
  [/^EVP_aes_256_/, 32],
  [/^EVP_des_ede|^EVP_rc4$/, 16],
  [/^EVP_des_/, 8],
];

/** The calls that take the context, but for the one that frees it. */
function stepsOf(spot: Spot, context: Node): Call[] {
  const variable = variableAt(spot.workspace, { ...spot, node: context });
  if (!variable || callOf(onlyValueOf({ ...spot, node: context }))?.name !== "EVP_CIPHER_CTX_new") {
    return decline(spot, "has a context that is not made in the function that uses it");
  }
  return variable.reads.flatMap(({ node }) => {
    const call = callOf(node.parent?.parent);
    if (call) return call.name === "EVP_CIPHER_CTX_free" ? [] : call;
    const isCheck = /^(unary|binary|parenthesized)_expression$/.test(node.parent?.type ?? "");
    return isCheck ? [] : decline({ ...spot, node }, "has a context that other code can reach");
  });
}

const isInit = ({ name }: Call): boolean => /^EVP_(Encrypt|Decrypt|Cipher)Init/.test(name);

/** The last argument of `EVP_CipherInit`, unless that is chosen at run time. */
function directionOf({ workspace, file }: Spot, flag: Node): "En" | "De" | undefined {
  const program = Program.of(workspace, "c");
  const value = program.flowOf(file).values.get(flag.id);
  const known: Record<string, number> = { AES_ENCRYPT: 1, true: 1, AES_DECRYPT: 0, false: 0 };
  return (["De", "En"] as const)[known[flag.text] ?? program.numberOf(value) ?? -1];
}

/** A context may serve one message after another. These are the steps of the one that `init` starts. */
function messageOf(steps: Call[], init: Call): Call[] {
  const start = steps.findIndex(({ node }) => node.id === init.node.id);
  const next = steps.findIndex((step, index) => index > start && isInit(step));
  const isRestarted = steps.filter(isInit).some((step) => argumentsOf(step)[1]?.text === "NULL");
  if (isRestarted || !steps[0] || !isInit(steps[0])) return steps;
  const own = steps.slice(start, next < 0 ? undefined : next);
  return own.at(-1)?.name === "EVP_CIPHER_CTX_reset" ? own.slice(0, -1) : own;
}

/** An envelope overruns any buffer that was sized for the old ciphertext, so each one must be in sight. */
function enlarge(spot: Spot, output: Node, length: Node): Edit[] {
  const buffer = output.type === "binary_expression" ? (field(output, "left") ?? output) : output;
  requireNoFixedCopy(spot, buffer);
  const value = onlyValueOf({ ...spot, node: buffer });
  const allocation = callOf(value?.type === "cast_expression" ? field(value, "value") : value);
  const [size] = argumentsOf(allocation);
  const measure = length.text.replace(/^\(\w+\)\s*/, "");
  if (
    !size ||
    !/^(OPENSSL_)?malloc$/.test(allocation?.name ?? "") ||
    !size.text.includes(measure) ||
    /[?<>&|]/.test(size.text.replaceAll("->", ""))
  ) {
    return growBuffers(spot, buffer);
  }
  return [insert(spot.file, size.endIndex, " + AES_ENVELOPE_OVERHEAD")];
}

export const openssl: Dialect = {
  languages: ["c"],
  uses: "OpenSSL",
  read(spot, old) {
    const { workspace, file, node } = spot;
    const init = callOf(node.parent?.parent);
    const [, family] = /^EVP_(Encrypt|Decrypt|Cipher)Init(_ex)?$/.exec(init?.name ?? "") ?? [];
    const keyBytes = KEY_BYTES.find(([name]) => name.test(callOf(node)?.name ?? ""))?.[1];
    const values = argumentsOf(init);
    const flag = family === "Cipher" ? values.pop() : undefined;
    const direction = flag ? directionOf(spot, flag) : family?.slice(0, 2);
    const [[context], [key, iv]] = [values, values.slice(-2)];
    if (!init || !family || !keyBytes || !context || !key || !iv || key.text === "NULL")
      return decline(spot, UNKNOWN_API);

    const steps = messageOf(stepsOf(spot, context), init);
    const other = steps.find(
      ({ name }) => !new RegExp(`^EVP_(${direction ?? "Cipher"}crypt|Cipher)(Init|Update|Final)(_ex)?$`).test(name),
    );
    if (other) decline({ file, node: other.node }, `uses ${other.name}, which an envelope has no counterpart for`);
    const [, update, final] = steps;
    if (steps.length !== 3 || !update?.name.endsWith("Update") || !final?.name.includes("Final"))
      return decline(spot, NOT_ONE_MESSAGE);
    const isInPieces = repeats(init.node, update.node);
    if (!direction && !isInPieces)
      decline(
        { file, node: flag ?? node },
        "gets its direction at run time. Give each direction a function of its own first",
      );
    const [, output, , input, length] = argumentsOf(update);
    if (!output || !input || !length || output.text === input.text)
      return decline(spot, "works in place, and an envelope has another length");
    if (/^\d+$|^sizeof/.test(length.text))
      decline(spot, "takes a message of a fixed length, and an envelope is 48 bytes longer");
    const [encrypts, decrypts] = [direction !== "De", direction !== "En"];
    if (decrypts && isDiscarded(final.node))
      decline({ file, node: final.node }, "ignores failure, so a changed message would go unnoticed");
    const unit = unitOf(node);
    const earlier = unit.text
      .slice(0, init.node.startIndex - unit.startIndex)
      .split(/EVP_(?:Encrypt|Decrypt|Cipher)Init/).length;
    const state = earlier > 1 ? `aes_envelope_${earlier}` : "aes_envelope";

    const bytes = (value: Node): string =>
      `(const unsigned char *)${repeatable(spot, value, final.node).replace(/^(.*[^\w.>\]-].*)$/s, "($1)")}`;
    const fields = [
      bytes(key),
      keyBytes,
      iv.text === "NULL" ? "NULL, 0" : `${bytes(iv)}, ${old.ivBytes}`,
      old.paddingBytes,
      0,
      0,
    ];
    const statement = statementOf(init.node);
    // The key and IV are read ahead of this statement, so it must not set anything first.
    const ahead = statement.text.slice(0, init.node.startIndex - statement.startIndex);
    if (statement.type === "labeled_statement" || /\(\s*\w+\s*=(?!=)/.test(ahead)) decline(spot, UNKNOWN_API);
    const indent = indentAt(workspace.text(file) ?? "", statement.startIndex);
    const redirect = (call: Call, name: string): Edit => ({
      file,
      start: call.node.startIndex,
      end: call.args[0]?.startIndex ?? 0,
      text: `aes_envelope_${name}(&${state}, `,
    });
    const mode = direction ? Number(encrypts) : `(${repeatable(spot, flag ?? node)}) != 0`;
    const declaration = isInPieces
      ? `struct aes_envelope_file ${state} = {{${fields.join(", ")}}, ${mode}, NULL, 0, 0, 0};`
      : `struct aes_envelope ${state} = {${fields.join(", ")}};`;
    const redirected = isInPieces
      ? redirectToFile(spot, init, update, final, state)
      : [
          redirect(update, encrypts ? "seal" : "open"),
          redirect(final, "final"),
          ...(encrypts ? enlarge(spot, output, length) : growInput(spot, input)),
        ];
    const edits = [
      insert(file, statement.startIndex, `${declaration}\n${indent}`),
      ...(decrypts ? [] : [replace(file, init.node, `EVP_CIPHER_CTX_reset(${context.text})`)]),
      ...redirected,
    ];
    const helper = { path: beside(file, "aes_envelope.h"), text: ENVELOPE_SOURCES.c };
    const adapters = isInPieces ? [{ path: beside(file, "aes_envelope_file.h"), text: fileAdapter }] : [];
    const imports = edits.map((edit) => ({
      file: edit.file,
      module: `"${relativeTo(edit.file, (adapters[0] ?? helper).path)}"`,
    }));
    return { encrypts, decrypts, key, iv, edits, imports, helper, adapters };
  },
};
