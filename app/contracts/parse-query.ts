import type { z } from "zod";
import { UserError } from "./errors";
import { formatCount } from "./wording";

type Issue = z.core.$ZodRawIssue;

/** A parameter of the address that cannot be used. It is named, so that a page can offer to drop it. */
export class ParameterError extends UserError {
  constructor(
    readonly parameter: string,
    message: string,
  ) {
    super(400, "INVALID_INPUT", message);
  }
}

const anyOne = new Intl.ListFormat("en-GB", { type: "disjunction" });
const FORMATS: Partial<Record<string, string>> = { date: "a date such as 2030-12-31" };

function withinLimit(origin: string, side: "at least" | "at most", limit: number | bigint): string {
  const amount = `${side} ${formatCount(Number(limit))}`;
  return { string: `${amount} characters`, array: `${amount} values` }[origin] ?? `a whole number of ${amount}`;
}

/** Every number in an address is a whole one. */
function accepted(issue: Issue): string | undefined {
  switch (issue.code) {
    case "invalid_value":
      return issue.expected === "stringbool" ? "true or false" : anyOne.format(issue.values.map(String));
    case "invalid_type":
      return issue.expected === "string" ? "text" : "a whole number";
    case "too_small":
      return withinLimit(issue.origin, "at least", Number(issue.minimum) + (issue.inclusive === false ? 1 : 0));
    case "too_big":
      return withinLimit(issue.origin, "at most", issue.maximum);
    case "invalid_format":
      return FORMATS[issue.format];
    default:
      return undefined;
  }
}

/** What was typed is not quoted back: it may be a token, or text that someone wants shown under our name. */
function sentenceFor(issue: Issue, query: Record<string, unknown>): string {
  const [name, index] = issue.path ?? [];
  const given = query[String(name)];
  if (given === undefined) return `The address needs “${String(name)}”.`;
  const isRepeated = Array.isArray(given) && index === undefined && issue.code !== "too_big";
  const wanted = isRepeated ? "only one value" : accepted(issue);
  return `“${String(name)}” in the address ${wanted ? `accepts ${wanted}` : "is not valid"}.`;
}

/** Parses an address's parameters, or names the first wrong one and what it accepts. A schema's own message wins. */
export function parseQuery<Schema extends z.ZodType>(schema: Schema, query: Record<string, unknown>): z.output<Schema> {
  const result = schema.safeParse(query, { error: (issue) => sentenceFor(issue, query) });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new ParameterError(String(issue?.path[0]), issue?.message ?? "The address is not valid.");
}
