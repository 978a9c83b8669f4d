// The grammar fails on some valid PHP, and can then lose the rest of a file. Each such form is respelled for it, at the
// same length. Names and strings are still read from the source.

const KEYWORDS =
  "abstract|and|array|as|break|case|catch|class|clone|const|continue|declare|default|do|echo|else|enum|exit|extends|final|fn|for|from|" +
  "function|global|goto|if|include|interface|list|match|namespace|new|or|parent|print|private|protected|public|readonly|require|return|" +
  "self|static|switch|throw|trait|try|unset|use|var|while|yield";
/** `"$row[class]"`, `"$item->class"` and `const NAMESPACE =`. */
const KEYWORD_AS_NAME = new RegExp(
  String.raw`\[(?:${KEYWORDS})(?=\])|(?:->|\bconst )(?:${KEYWORDS})\b(?! [A-Z_]+ ?=)`,
  "gi",
);
/** `use Vendor\{First, Second,};` */
const COMMA_AFTER_IMPORTS = /,(?=\s{0,200}\};)/g;
const PIPE = / \|> /g;

export const withoutGrammarGaps = (source: string): string =>
  source
    .replace(KEYWORD_AS_NAME, (written) => `${written.slice(0, -1)}_`)
    .replace(COMMA_AFTER_IMPORTS, " ")
    .replace(PIPE, " .  ");
