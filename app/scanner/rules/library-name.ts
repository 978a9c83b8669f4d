import type { Language } from "../files/languages";
import type { Match } from "./table";

const NAME_SEPARATORS: Partial<Record<Language, string>> = { rust: "::", cpp: "::", ruby: "::", php: "\\" };

const squeezed = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z\d]/g, "")
    .replace(/^lib/, "");

/** Whose API a call is. Where one file of rules covers several libraries, the call's module or prefix tells, or nothing. */
export function libraryNameOf({ library, imported, member }: Match, language: Language): string | undefined {
  if (typeof library.name === "string") return library.name;
  if (imported) return imported.replaceAll(".", NAME_SEPARATORS[language] ?? ".");
  const prefixes = library.name.filter((name) => squeezed(member).startsWith(squeezed(name)));
  return prefixes.sort((a, b) => b.length - a.length)[0];
}
