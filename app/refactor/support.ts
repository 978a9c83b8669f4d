import { CLASSICAL_TARGETS, type Library, type SupportRow, type Targets } from "~/contracts/refactor";
import { REFACTOR_LANGUAGES } from "~/contracts/refactor";
import { languageName } from "~/contracts/wording";
import type { Recipe } from "./recipe";
import { RECIPES } from "./recipes";

export function supportTable(): SupportRow[] {
  return RECIPES.flatMap(({ id, title, support }) => support.map((cell) => ({ ...cell, recipe: id, title })));
}

/**
 * Why the recipe is not offered for this language and these targets, naming a pair that works.
 * The library matters only to recipes that follow a post-quantum target: SHA-256 and AES come with every platform.
 */
export function unsupportedReason(recipe: Recipe, language: string, targets: Targets): string | undefined {
  const target = recipe.target && targets[recipe.target].to;
  if (target && CLASSICAL_TARGETS.includes(target)) {
    return `The target ${target} is not quantum-safe, so this is left as it is. Choose a post-quantum target.`;
  }
  const cells = recipe.support.filter((cell) => cell.language === language);
  if (cells.length === 0) {
    const isSettings = ![...REFACTOR_LANGUAGES, "kotlin", "php", "ruby"].includes(language);
    // Settings formats have many names, so a recipe for them decides for itself.
    if (isSettings && recipe.support.some((cell) => !REFACTOR_LANGUAGES.some((known) => known === cell.language))) {
      return undefined;
    }
    const languages = [...new Set(recipe.support.map((cell) => languageName(cell.language)))].join(", ");
    return `The recipe "${recipe.title}" does not rewrite ${languageName(language)}, only ${languages}.`;
  }
  if (!target) return undefined;
  const offered = cells.filter((cell) => cell.library === targets.library);
  if (offered.some((cell) => cell.targets.includes(target))) return undefined;
  const working = cells.find((cell) => cell.targets.includes(target)) ?? offered[0] ?? cells[0];
  const suggestion = working?.targets.includes(target) ? target : working?.targets[0];
  return `${targets.library} with ${target} is not supported for ${language}. ${working?.library} with ${suggestion} is.`;
}

/** The libraries that some recipe with a post-quantum target supports for a language. */
export function librariesFor(language: string): Library[] {
  const cells = RECIPES.filter(({ target }) => target).flatMap(({ support }) => support);
  return [...new Set(cells.filter((cell) => cell.language === language).map(({ library }) => library))];
}
