import picomatch from "picomatch";
import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from "yaml";
import type { z } from "zod";
import { messageOf } from "~/contracts/errors";
import { withLineFeeds } from "../files/text";
import { NO_SETTINGS, type RepositorySettings } from "./load";
import { exclusionSchema, wrapperSchema } from "./schema";

type Path = PropertyKey[];

/** Where the deepest part of `path` that exists is written. */
function offsetOf(document: Document, path: Path): number {
  const parent: unknown = document.getIn(path.slice(0, -1), true);
  const key = isMap(parent)
    ? parent.items.find((pair) => isScalar(pair.key) && pair.key.value === path.at(-1))?.key
    : undefined;
  const node: unknown = key ?? document.getIn(path, true);
  if (isNode(node)) return node.range?.[0] ?? 0;
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}

/** As in .gitignore, a pattern with no slash before its end applies at any depth, and a folder takes its contents. */
function globsFor(pattern: string): string[] {
  const trimmed = pattern.trim().replace(/\/$/, "");
  const glob = trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`;
  return glob ? [glob, `${glob}/**`] : [];
}

export function parseSettings(name: string, text: string): RepositorySettings {
  const lineCounter = new LineCounter();
  const document = parseDocument(withLineFeeds(text), { lineCounter, prettyErrors: false });
  const warnings: string[] = [];
  const warn = (offset: number, message: string): RepositorySettings => {
    warnings.push(`${name} line ${lineCounter.linePos(offset).line}: ${message}.`);
    return { ...NO_SETTINGS, warnings };
  };
  const [error] = document.errors;
  if (error) return warn(error.pos[0], `${error.message}. The file was ignored`);
  let content: unknown;
  try {
    content = document.toJS() ?? {};
  } catch (cause) {
    return warn(0, `${messageOf(cause)}. The file was ignored`);
  }
  if (typeof content !== "object" || Array.isArray(content)) return warn(0, "Expected the keys exclude and wrappers");
  const { exclude, wrappers, ...others } = content as Record<string, unknown>;
  for (const key of Object.keys(others))
    warn(offsetOf(document, [key]), `Unknown key "${key}"; use exclude or wrappers`);

  function valid<Entry>(key: string, list: unknown, schema: z.ZodType<Entry>): Entry[] {
    return [list ?? []].flat().flatMap((entry, index) => {
      const result = schema.safeParse(entry);
      for (const issue of result.error?.issues ?? []) {
        const path = [
          key,
          ...(Array.isArray(list) ? [index] : []),
          ...issue.path,
          ...("keys" in issue ? issue.keys.slice(0, 1) : []),
        ];
        const { message } = (issue.code === "invalid_key" && issue.issues[0]) || issue;
        warn(offsetOf(document, path), `${message}. This entry was ignored`);
      }
      return result.success ? [result.data] : [];
    });
  }

  const matches = picomatch(valid("exclude", exclude, exclusionSchema).flatMap(globsFor), { dot: true, nobrace: true });
  return {
    isExcluded: (path) => matches(path),
    wrappers: valid("wrappers", wrappers, wrapperSchema).map(({ language, module, rules }) => ({
      language,
      library: { id: "in-house", name: module || "In-house wrapper", inHouse: true, modules: { [module]: rules } },
    })),
    warnings,
  };
}
