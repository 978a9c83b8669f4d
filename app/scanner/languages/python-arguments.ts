// What argparse makes of a command line.
import type { FactsBuilder } from "../engine/facts/builder";
import { choice } from "../engine/facts/expressions";
import { UNKNOWN, type Call, type Expression } from "../engine/facts/model";

const MAX_OPTIONS = 200;

const keyword = ({ args }: Call, name: string): Expression | undefined =>
  args.find((argument) => argument.name === name)?.value;

function destinationOf(option: Call): string | undefined {
  const written = [keyword(option, "dest"), ...option.args.filter(({ name }) => !name).map(({ value }) => value)];
  const texts = written.flatMap((value) => (value?.kind === "constant" ? String(value.value) : []));
  const name = keyword(option, "dest") ? texts[0] : (texts.find((text) => text.startsWith("--")) ?? texts[0]);
  return name?.replace(/^-+/, "").replaceAll("-", "_");
}

/** The result of `parse_args`, by the options that this file has declared so far. Any other attribute is unknown. */
export function parsedArguments(facts: FactsBuilder): Expression | undefined {
  const values = new Map<string, Expression[]>();
  for (const option of facts.file.calls.get("add_argument")?.slice(-MAX_OPTIONS) ?? []) {
    const [name, initial, choices] = [destinationOf(option), keyword(option, "default"), keyword(option, "choices")];
    const given = choices ? facts.index(choices) : UNKNOWN;
    if (name) values.set(name, [...(values.get(name) ?? []), given, ...(initial ? [initial] : [])]);
  }
  if (values.size === 0) return undefined;
  const entries = [...values].map(([name, options]) => ({ name, value: choice(options) }));
  return facts.record([{ value: UNKNOWN, spread: true }, ...entries]);
}
