const TYPE = String.raw`(?:crypto\.KeyObject|NodeJS\.\w+|[A-Z]\w*|string|number|boolean)(?:<\w(?:, \w)?>|\[\])?`;

/**
 * The JavaScript form of a helper that is written in TypeScript. It is no general compiler: a helper names its
 * types in `type` aliases, annotates only parameters, and casts only what it returns.
 */
export function withoutTypes(source: string): string {
  return source
    .replace(/^type \w.*\n(?:[ })].*\n)*/gm, "")
    .replace(/^( {2}readonly .*\n)+\n/gm, "")
    .replace(/<\w extends [^(]*>\(/g, "(")
    .replace(/ as \w+<\w(?:, \w)?>;/g, ";")
    .replace(/^(?:export )?(?:async )?function .*|^ {2}\w+\(.*\) \{$/gm, (heading) =>
      heading.replace(new RegExp(`\\??: ${TYPE}`, "g"), ""),
    )
    .replace(/\n{3,}/g, "\n\n");
}
