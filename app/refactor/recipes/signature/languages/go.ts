import { callOf, type Piece, statementOf, Unsupported } from "~/refactor/keys/code-patch";
import type { Value } from "~/refactor/keys/flow/graph";
import { field } from "~/refactor/keys/shapes/shape";
import { as, from, key, onward, type Row, type Site, type Use } from "~/refactor/keys/site";
import { type Dialect, type Editing, familyOf, hashOf, type Migration, type SignatureSite } from "../dialect";
import { keySize, modulusSize } from "../sizes";
import { HYBRIDS, ML_DSA } from "../target";
import { addIntegerForm, INTEGER_MEMBERS } from "./go-integer-form";
import { packedAfter, unpackedBefore } from "./go-integers";
import { adapterAt, codecAt, hasByteKeys, keysAt } from "./go-packages";

const KEY_TYPE = /(\*?)\b(rsa|ecdsa|ed25519)\.(Private|Public)Key\b/;
const familyIn = (use: Use): string | undefined => familyOf(use.qualified.replace("crypto/", "").split(".")[0] ?? "");
const withoutAddress = (value: Value | undefined): Piece =>
  value?.node.text.startsWith("&") ? field(value.node, "operand") : value;

/** The message of `sum := sha256.Sum256(message)`, if the sum serves only signatures and the message cannot have changed. */
function messageOf({ program }: Use, digest: Value | undefined): Value | undefined {
  const name = digest?.node.type === "slice_expression" ? program.valueOf(field(digest.node, "operand")) : undefined;
  const [sum] = name?.reference ? program.names.resolve(name.reference) : [];
  const call = sum?.initial?.reference;
  const message =
    call && /^crypto\/(sha\d+|md5)\.Sum\d*$/.test(program.names.qualified(call.value))
      ? call.args?.[0]?.value
      : undefined;
  if (!sum || !message || sum.reach !== "local" || statementOf(sum.statement).id !== sum.statement.id) return undefined;
  const uses = program.referencesTo(sum).map(({ value }) => program.valueOf(value.node.parent));
  const end = Math.max(...uses.map((use) => use?.node.startIndex ?? Infinity));
  const between = program.workspace.text(message.file)?.slice(sum.statement.endIndex, end) ?? "";
  const isUntouched = message.node
    .descendantsOfType("identifier")
    .every(({ text }) => !new RegExp(`\\b${text}\\b`).test(between));
  const isRepeatable = uses.length === 1 || !message.node.descendantsOfType("call_expression").length;
  return isUntouched && isRepeatable && uses.every((use) => /^(Sign|Verify)/.test(use?.feeds?.name ?? ""))
    ? message
    : undefined;
}

/** What a value is made from, with the hash object of `h.Sum(nil)` and the array of `sum[:]`. */
function textBehind(use: Use, value: Value | undefined, depth = 0): string {
  const origins = value && depth < 3 ? use.program.originsOf(value) : [];
  const isHash = (origin: Value): boolean => /^(Sum|New)$/.test(origin.reference?.name ?? "");
  return origins
    .map(
      (origin) => `${origin.node.text} ${isHash(origin) ? textBehind(use, origin.reference?.object, depth + 1) : ""}`,
    )
    .join(" ");
}

function operation(
  use: Use,
  keyValue: Value | undefined,
  digest: Value | undefined,
  given?: Value,
  keepsIntegers = false,
): SignatureSite {
  const message = messageOf(use, digest);
  return {
    does: given ? "consume" : "produce",
    family: use.qualified ? familyIn(use) : undefined,
    scheme: hashOf(
      `${use.node.text} ${textBehind(use, digest)} ${use.reference.args?.map(({ value }) => textBehind(use, value)).join()}`,
    ),
    digest: message ? "recoverable" : "only",
    follows: [key(keyValue), given ? from("output", given) : onward("output", use.value, "0")],
    rewrite(migration) {
      const { patch, signedHash, isHybrid } = migration;
      const data = signedHash ? digest : message;
      const receiver = withoutAddress(keyValue);
      const self = keyValue?.node.text.endsWith(".PublicKey") ? keyValue : receiver;
      if (keepsIntegers) addIntegerForm(migration, use.node);
      if (!given) {
        const signing = callOf([self, ".Sign"], "nil", data, "nil");
        return patch.replace(use.node, ...(keepsIntegers ? callOf("splitSignature", signing) : signing));
      }
      const signature = keepsIntegers ? callOf("joinSignature", given, use.argument(3)) : given;
      const givesError = !use.qualified.startsWith("crypto/ecdsa");
      if (isHybrid && givesError) return patch.replaceCall(use.node, [self, ".Verify"], data, signature);
      const call = callOf(
        `${keysAt(migration, use.node)}.Verify`,
        keyValue,
        data,
        signature,
        isHybrid ? undefined : "nil",
      );
      const { parent } = use.node;
      if (isHybrid || givesError) patch.replace(use.node, ...call);
      else if (parent?.type === "unary_expression") patch.replace(parent, ...call, " != nil");
      else patch.replace(use.node, ...call, " == nil");
    },
  };
}

/** `ecdsa.Sign` and `Verify`, whose two integers the program packs into bytes itself, or keeps. */
function withIntegers(use: Use): SignatureSite {
  const isSigning = use.name === "Sign";
  const [keyValue, digest] = [use.argument(isSigning ? 1 : 0), use.argument(isSigning ? 2 : 1)];
  const packing = isSigning ? packedAfter(use) : unpackedBefore(use);
  if (!packing?.bytes) {
    const halves = isSigning
      ? ["0", "1"].map((half) => ({ value: use.value, role: "integer", path: [half] }))
      : [as("integer", use.argument(2)), as("integer", use.argument(3))];
    const site = operation(use, keyValue, digest, isSigning ? undefined : use.argument(2), true);
    return { ...site, keepsIntegers: true, follows: [key(keyValue), ...halves] };
  }
  const site = operation(use, keyValue, digest, isSigning ? undefined : packing.bytes);
  return {
    ...site,
    follows: isSigning ? [key(keyValue), onward("output", packing.bytes, ...(packing.path ?? []))] : site.follows,
    rewrite(migration) {
      site.rewrite?.(migration);
      packing.remove(migration.patch);
    },
  };
}

const generate = (use: Use): SignatureSite => ({
  does: "generate",
  family: familyIn(use),
  follows: [key(use.value, "0")],
  rewrite(migration) {
    const name = keysAt(migration, use.node);
    migration.patch.replace(
      use.node,
      migration.isHybrid ? `${name}.NewKey()` : `${name}.GenerateKey(${name}.MLDSA${migration.target.set}())`,
    );
  },
});

function ed25519(use: Use): SignatureSite {
  const [first, , third] = [0, 1, 2].map((index) => use.argument(index));
  const sites: Record<string, SignatureSite | undefined> = {
    GenerateKey: { does: "generate", follows: [key(use.value, "0"), key(use.value, "1")] },
    Sign: { does: "produce", follows: [key(first), onward("output", use.value)] },
    Verify: { does: "consume", follows: [key(first), from("output", third)] },
  };
  const conversion: SignatureSite = use.reference.args
    ? {
        does: "load",
        follows: [key(use.value), from(use.name === "NewKeyFromSeed" ? "encoded-seed" : "encoded", first)],
      }
    : {};
  const isSeeded = use.name === "GenerateKey" && !/^(nil|\w*rand\.Reader)$/.test(use.text(0));
  return {
    family: "ed25519",
    ...(sites[use.name] ?? conversion),
    problem: isSeeded
      ? "is derived from a reader that may not be random"
      : /^(Options|VerifyWithOptions)$/.test(use.name)
        ? "is used with a context or a hash"
        : undefined,
    rewrite(migration) {
      const isCompared =
        use.name === "SignatureSize" &&
        use.value.usedIn?.type === "binary_expression" &&
        /[!=]=/.test(use.value.usedIn.text);
      if (migration.isHybrid && isCompared)
        return migration.patch.replace(use.node, String(migration.target.signatureBytes));
      if (migration.isHybrid && use.name === "PublicKeySize")
        return migration.patch.replace(use.node, String(migration.target.publicKeyBytes));
      if (migration.isHybrid && /Size$|Seed/.test(use.name)) {
        throw new Unsupported(
          use.node,
          `relies on ed25519.${use.name}, which a hybrid has no counterpart of. Choose ML-DSA without hybrid mode`,
        );
      }
      migration.patch.replace(use.object, keysAt(migration, use.node));
    },
  };
}

function encoding(use: Use): SignatureSite {
  const [, action = "", format = "", half = ""] = /^(Parse|Marshal)(\w+?)(Private|Public)Key$/.exec(use.name) ?? [];
  const isGeneral = format === "PKCS8" || format === "PKIX";
  const isParse = action === "Parse";
  return {
    does: isParse ? "load" : "store",
    family: isGeneral ? undefined : format === "EC" ? "ec" : "rsa",
    follows: isParse
      ? [key(use.value, "0"), from("encoded", use.argument(0))]
      : [key(use.argument(0)), format === "PKCS1" ? onward("encoded", use.value) : onward("encoded", use.value, "0")],
    rewrite(migration) {
      if (isGeneral && !hasByteKeys(migration)) return;
      const isDirect = isGeneral || (format === "EC" && !isParse);
      const callee = isDirect
        ? `${codecAt(migration, use.node)}.${use.name.replace("EC", "PKCS8")}`
        : adapterAt(migration, use.node, isParse ? "Parse" : "Marshal", half);
      migration.patch.replace(field(use.node, "function"), callee);
    },
  };
}

/** The old public key is a field, and the new one comes from a method. */
const publicHalf = (use: Use): SignatureSite => ({
  follows: [key(use.object), key(use.value)],
  rewrite(migration) {
    const { parent } = use.node;
    const isAddress = parent?.type === "unary_expression" && parent.text.startsWith("&");
    const isValue = !isAddress && !migration.isHybrid && use.value.feeds?.object !== use.value;
    migration.patch.replace(isAddress ? parent : use.node, isValue ? "*" : "", use.object, ".PublicKey()");
  },
});

function signMethod(use: Use): SignatureSite {
  const isWhole =
    /^(nil|crypto\.Hash\(0\))$/.test(use.text(2)) && !use.node.tree.rootNode.text.includes("crypto/ecdsa");
  return isWhole
    ? { does: "produce", follows: [onward("output", use.value, "0")] }
    : operation(use, use.object, use.argument(1));
}

/** A hybrid key is a slice, so it is passed as it is. */
function dropPointers({ patch, group }: Migration): void {
  for (const { value, role, path } of group.holders) {
    const operand =
      role === "key" && path.length === 0 && value.node.type === "unary_expression" && field(value.node, "operand");
    if (operand && !operand.text.endsWith(".PublicKey")) patch.replace(value, operand);
  }
}

const CALLS: Row<SignatureSite>[] = [
  [/^crypto\/(rsa|ecdsa)\.GenerateKey$/, generate],
  [/^crypto\/rsa\.Sign(PSS|PKCS1v15)$/, (use) => operation(use, use.argument(1), use.argument(3))],
  [/^crypto\/rsa\.Verify(PSS|PKCS1v15)$/, (use) => operation(use, use.argument(0), use.argument(2), use.argument(3))],
  [/^crypto\/ecdsa\.SignASN1$/, (use) => operation(use, use.argument(1), use.argument(2))],
  [/^crypto\/ecdsa\.VerifyASN1$/, (use) => operation(use, use.argument(0), use.argument(1), use.argument(2))],
  [/^crypto\/ecdsa\.(Sign|Verify)$/, withIntegers],
  [
    /^crypto\/rsa\.ErrVerification$/,
    () => ({ family: "rsa", problem: "has its failures compared with rsa.ErrVerification" }),
  ],
  [/^(golang\.org\/x\/)?crypto\/ed25519\.\w+$/, ed25519],
  [/^crypto\/x509\.(Parse|Marshal)(PKCS1|PKCS8|PKIX|EC)(Private|Public)Key$/, encoding],
];

/** The new keys are checked as they are made or read, and have nothing to compute ahead. */
export const RSA_UPKEEP: Row<Site & { rewrite(editing: Editing): void }>[] = [
  [/^key\.Precompute$/, (use) => ({ rewrite: ({ patch }) => patch.removeStatement(use.node) })],
  [
    /^key\.Validate$/,
    (use) => ({
      rewrite({ patch }) {
        const statement = statementOf(use.node);
        const isCheck =
          /^if (\w+) :?= [\w.]+\(\); \1 != nil \{/.test(statement.text) && !field(statement, "alternative");
        if (isCheck) patch.remove(statement);
        else if (statement.type === "expression_statement") patch.removeStatement(use.node);
        else patch.replace(use.node, "error(nil)");
      },
    }),
  ],
];

const MEMBERS: Row<SignatureSite>[] = [
  ...RSA_UPKEEP,
  ...INTEGER_MEMBERS,
  [/^key\.N$/, modulusSize],
  [/^key\.Size$/, (use) => keySize(use, "bytes")],
  [/^key\.PublicKey$/, (use) => (use.reference.args || use.qualified ? undefined : publicHalf(use))],
  [
    /^key\.(Public|Equal)$|^key>\.Equal$/,
    (use) => ({ follows: [key(use.object), key(use.name === "Equal" ? use.argument(0) : use.value)] }),
  ],
  [/^key\.Sign$/, signMethod],
  [
    /^key\.Seed$/,
    (use) => ({
      does: "store",
      follows: [onward("encoded-seed", use.value)],
      rewrite({ isHybrid }) {
        if (isHybrid)
          throw new Unsupported(
            use.node,
            "is stored as a seed, and a hybrid key has none. Choose ML-DSA without hybrid mode",
          );
      },
    }),
  ],
  [
    /^key>(encoding\/(hex|base\d+)\.|os\.WriteFile|bytes\.(Equal|Clone)|crypto\/sha\d+\.Sum|string$|\.(Write|EncodeToString)$)/,
    (use) => ({ does: "store", follows: [onward("encoded", use.value)], places: [use.argument(0)] }),
  ],
  [
    /^key<(encoding\/(hex|base\d+)\.|os\.ReadFile|io\.ReadAll|\.DecodeString$)/,
    (use) => ({ does: "load", follows: [from("encoded", use.argument(0))] }),
  ],
];

export const go: Dialect = {
  language: "go",
  markers: ["crypto/rsa", "crypto/ecdsa", "crypto/ed25519", "crypto/x509"],
  support: [
    { language: "go", library: "cyberseq-pqc", targets: [...ML_DSA, ...HYBRIDS], uses: "Go 1.27", runInCi: false },
  ],
  requirements: () => [{ kind: "runtime", name: "Go", version: "1.27" }],
  calls: CALLS,
  members: MEMBERS,
  type(_, type) {
    const [, , name] = KEY_TYPE.exec(type.text) ?? [];
    if (/crypto\.Signer\b/.test(type.text) || !name) return undefined;
    return {
      family: familyOf(name),
      problem:
        type.parent?.type === "field_declaration" && name !== "ed25519" && /json:"[^-]/.test(type.parent.text)
          ? "is written as JSON, field by field"
          : undefined,
      rewrite: (migration) =>
        migration.patch.replaceWithin(type, KEY_TYPE, ([, star, , half]) => {
          return `${migration.isHybrid && name !== "ed25519" ? "" : star}${keysAt(migration, type)}.${half}Key`;
        }),
    };
  },
  finish(migration) {
    if (migration.isHybrid && ![...migration.group.sites].some(({ family }) => family === "ed25519"))
      dropPointers(migration);
  },
};
