import { z } from "zod";
import { messageOf, UserError } from "~/contracts/errors";
import { parseInput } from "~/contracts/parse";
import { parseQuery } from "~/contracts/parse-query";

/** An empty body reads as `{}`. */
export async function readJson<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  const text = (await request.text()).replace(/^\uFEFF/, "");
  let body: unknown;
  try {
    body = text.trim() ? JSON.parse(text) : {};
  } catch (error) {
    // The parser quotes the text around the fault, which may hold a token.
    const place = /at position \d+/.exec(messageOf(error))?.[0];
    throw new UserError(400, "INVALID_JSON", `The request body is not valid JSON${place ? ` ${place}` : ""}.`);
  }
  return parseInput(schema, body);
}

/** A name that is repeated becomes an array. */
function fieldsOf<Value>(entries: Iterable<[string, Value]>): Record<string, Value | Value[] | undefined> {
  const groups = new Map<string, Value[]>();
  for (const [name, value] of entries) {
    const group = groups.get(name) ?? [];
    group.push(value);
    groups.set(name, group);
  }
  return Object.fromEntries([...groups].map(([name, values]) => [name, values.length > 1 ? values : values[0]]));
}

export async function readForm<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  const form = await request.formData().catch(() => {
    throw new UserError(400, "INVALID_FORM", "The request body is not a form.");
  });
  return parseInput(schema, fieldsOf(form));
}

/** Empty values are dropped: a filter form sends one for each control left at "All". */
export function readQuery<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  return parseQuery(schema, fieldsOf([...new URL(request.url).searchParams].filter(([, value]) => value !== "")));
}

/** `what` names the thing in the error: "scan", "job". */
export function readId(text: string | undefined, what: string): number {
  if (text && /^\d{1,15}$/.test(text)) return Number(text);
  throw new UserError(400, "INVALID_ID", `The ${what} ID in the URL is not valid.`);
}

/** A form's text, unchecked, so that it can go back to the page if it is refused. */
export function readFields(request: Request): Promise<Partial<Record<string, string>>> {
  return readForm(request, z.record(z.string(), z.string()));
}

/** Whether a page's script asks, and so can ask again. A request for a document may come with JavaScript off. */
export function isFromScript({ headers }: Request): boolean {
  return headers.has("referer") && !headers.get("accept")?.includes("text/html");
}
