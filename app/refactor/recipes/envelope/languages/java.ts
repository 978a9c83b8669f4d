import { type Edit, replace } from "~/refactor/editing/edits";
import type { NewFile } from "~/refactor/recipe";
import { beside } from "~/refactor/recipes/signature/dialect";
import { packageOf } from "~/refactor/recipes/signature/languages/java-packages";
import { callOf, field, parts, unitOf } from "~/refactor/syntax/nodes";
import { textWithSources } from "~/refactor/syntax/variables";
import { ENVELOPE_SOURCES } from "~/scanner/helpers/envelope";
import { decline, type Dialect, NO_DIRECTION, RAW_BLOCKS, type Spot, UNKNOWN_API } from "../site";
import sharedCipher from "../sources/AesEnvelopeCipher.java?raw";
import {
  argumentsOf,
  holderOf,
  type Member,
  membersOf,
  named,
  onlyCall,
  repeatable,
  repeats,
  requireWholeInput,
  requireWholeOutput,
} from "../uses";
import { DIRECTION, hasOtherParameters, readShared, requireOnlyIv } from "./java-shared";

const SOFTWARE_PROVIDER = /^("(BC|SunJCE)"|BouncyCastleProvider\.PROVIDER_NAME|new BouncyCastleProvider\(\))$/;

function retype(spot: Spot, name: string): Edit[] {
  const declaration = holderOf(spot)?.writes.find(({ declares }) => declares)?.holder.parent;
  const type = declaration && field(declaration, "type");
  if (!type || parts(declaration).filter((part) => part.type === "variable_declarator").length > 1) {
    return decline(spot, "is declared together with another variable");
  }
  return type.text === "var" ? [] : [replace(spot.file, type, name)];
}

function fileBeside({ workspace, file }: Spot, name: string, source: string): NewFile {
  const home = packageOf(workspace.syntax(file));
  return { path: beside(file, `${name}.java`), text: (home && `package ${home};\n\n`) + source };
}

/** The calls on a local cipher that is set up once, for one direction and one message. */
function plainMembersOf(spot: Spot): Member[] | undefined {
  const variable = holderOf(spot);
  if (variable?.kind !== "local" || variable.writes.filter(({ value }) => value && value.text !== "null").length > 1)
    return undefined;
  const calls = variable.reads.map(({ node }) => callOf(node.parent));
  if (!calls.every((call) => /^(init|doFinal|getIV|getBlockSize)$/.test(call?.name ?? ""))) return undefined;
  const members = membersOf(spot, /./);
  const [[init, ...inits], [final, ...finals]] = [named(members, /^init$/), named(members, /^doFinal$/)];
  const isSingle = final?.call?.args.length && !repeats(spot.node, final.node) && inits.length + finals.length === 0;
  return isSingle && init && !hasOtherParameters(init) && DIRECTION.test(argumentsOf(init?.call)[0]?.text ?? "")
    ? members
    : undefined;
}

export const java: Dialect = {
  languages: ["java"],
  uses: "javax.crypto",
  read(spot, old) {
    const { workspace, file, node } = spot;
    const call = callOf(node);
    const [transformation, provider] = argumentsOf(call);
    if (!call?.path.endsWith("Cipher.getInstance") || !transformation) return decline(spot, UNKNOWN_API);
    if ((provider && !SOFTWARE_PROVIDER.test(provider.text)) || /KeyStore|PKCS11/.test(workspace.text(file) ?? "")) {
      decline(spot, "names a provider or a key store, whose keys may not be readable");
    }
    const name = textWithSources(workspace, { file, node: transformation }, 2);
    if (/PBE|Wrap/i.test(name)) decline(spot, UNKNOWN_API);
    if (old.paddingBytes > 0 && /NoPadding|ZeroByte/i.test(name)) decline(spot, RAW_BLOCKS);
    const helper = fileBeside(spot, "AesEnvelope", ENVELOPE_SOURCES.java);
    const members = provider ? undefined : plainMembersOf(spot);
    if (!members)
      return { ...readShared(spot, old), helper, adapters: [fileBeside(spot, "AesEnvelopeCipher", sharedCipher)] };

    const [init, final] = [onlyCall(spot, named(members, /^init$/)), onlyCall(spot, named(members, /^doFinal$/))];
    const [mode, key, iv] = argumentsOf(init.call);
    const direction = DIRECTION.exec(mode?.text ?? "")?.[1];
    if (!direction || !mode || !key) return decline(spot, NO_DIRECTION);
    requireOnlyIv(init);

    const inputs = argumentsOf(final.call);
    const encrypts = direction === "EN";
    if (inputs.length !== 1 && (encrypts || inputs.length !== 3)) decline(final, "works on a buffer of a fixed size");
    let edits: Edit[];
    if (encrypts) {
      requireWholeOutput(final);
      if (old.paddingBytes === 0 && unitOf(node).text.includes(`${inputs[0]?.text}.length`)) {
        decline(spot, "may expect its output to be as long as its input");
      }
      edits = [
        ...retype(spot, "AesEnvelope"),
        replace(file, node, `new AesEnvelope(${old.paddingBytes}, ${old.ivBytes})`),
        { file, start: mode.startIndex, end: key.startIndex, text: "" },
        ...named(members, /^getBlockSize$/).map((size) => replace(file, size.node, String(old.blockBytes))),
      ];
    } else {
      requireWholeInput(final, inputs[0]);
      if (/^\d+$/.test(inputs[2]?.text ?? "")) decline(final, "works on a buffer of a fixed size");
      const text = `AesEnvelope.open(${repeatable(spot, key, final.node)}, ${old.paddingBytes}, ${final.call.receiver?.text}, `;
      edits = [{ file, start: final.node.startIndex, end: inputs[0]?.startIndex ?? 0, text }];
    }
    return { encrypts, decrypts: !encrypts, key, iv, edits, helper };
  },
};
