import { receiverOf, UNKNOWN, type Argument, type Call, type Expression, type Scope } from "../facts/model";
import { lexicalBinding } from "./names";

const TEXT_TYPES = /^(string|charsequence|str)$/i;
const NUMBER_TYPES = /^(u?int(eger)?\d*|u?long|short|size_t|unsigned|number)$/i;

function typeName(type: Expression | undefined): string | undefined {
  if (type?.kind === "generic") return typeName(type.base);
  if (type?.kind === "list" || type?.kind === "bytes") return "[]";
  if (type?.kind !== "name" && type?.kind !== "member") return undefined;
  return TEXT_TYPES.test(type.name) ? "text" : NUMBER_TYPES.test(type.name) ? "number" : type.name;
}

/** An argument's type where it shows without leaving the file. */
function evidentType(value: Expression): string | undefined {
  if (value.kind === "constant") return { string: "text", number: "number" }[typeof value.value as string];
  if (value.kind === "typed") return typeName(value.type);
  if (value.kind === "bytes" || value.kind === "list") return "[]";
  if (value.kind === "call") return value.form === "new" ? value.name : undefined;
  return value.kind === "name" ? typeName(lexicalBinding(value)?.type) : undefined;
}

/** A call's arguments as a function's parameters count them: an extension's object comes first. */
export function argumentsTo({ isExtension, receiver, parent }: Scope, { callee, args, scope }: Call): Argument[] {
  if (!isExtension) return args;
  const head = callee.kind === "generic" ? callee.base : callee;
  const object = head.kind === "member" ? head.object : undefined;
  // C# can also call one as the static method that it is.
  if (!receiver && (!object || ("name" in object && object.name === parent?.name))) return args;
  return [{ value: object ?? receiverOf(scope) ?? UNKNOWN }, ...args];
}

function accepts({ parameters = [] }: Scope, args: Argument[]): boolean {
  // A method reference may mean any of the overloads.
  if (args.length === 1 && args[0]?.spread && args[0].value.kind === "unknown") return true;
  const required = parameters.filter(({ fallback, rest }) => !fallback && !rest).length;
  return args.length >= required && (args.length <= parameters.length || parameters.some(({ rest }) => rest));
}

function fit({ parameters = [] }: Scope, args: Argument[]): number {
  return args.reduce((score, { value }, index) => {
    const [given, wanted] = [evidentType(value), typeName(parameters[index]?.type)];
    if (!given || !wanted) return score;
    if (given === wanted) return score + 1;
    return [given, wanted].some((type) => ["text", "number", "[]"].includes(type)) ? score - 2 : score;
  }, 0);
}

/** Those of several functions of one name that a call may mean. */
export function chooseOverloads(functions: Scope[], call: Call): Scope[] {
  if (!functions[0]?.file.adapter.overloads) return functions;
  const possible = functions.filter((scope) => accepts(scope, argumentsTo(scope, call)));
  if (possible.length < 2) return possible;
  const scores = possible.map((scope) => fit(scope, argumentsTo(scope, call)));
  return possible.filter((_, index) => scores[index] === Math.max(...scores));
}
