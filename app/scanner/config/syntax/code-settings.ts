// The settings files of PHP and Ruby applications are programs. Only their literal values are read.
import { addDirective, type Directive, rootOf } from "./directive";
import { unquote } from "./words";

const LITERAL = String.raw`'[^'\n]*'|"[^"\n$#]*"`;
/** `'cipher' => 'AES-256-CBC'`, `$config['cipher'] = …`, and either with `env('NAME', fallback)`. */
const PHP = new RegExp(
  String.raw`/\*[^]*?(?:\*/|$(?![^]))|^[ \t]*(?:\$\w+(?:\['\w+'\])*\[)?['"]([\w.-]+)['"](?:\][ \t]*=|[ \t]*=>)[ \t]*(?:env\(['"]\w+['"],[ \t]*)?(${LITERAL})`,
  "gmd",
);
export const PHP_FALLBACK = new RegExp(String.raw`(?<=\benv\(['"]\w{1,100}['"]),[ \t]*(?:${LITERAL})`, "g");
/** `config.encryptor = :sha512`, and a block's `signing_algorithm :rs256`. */
const RUBY = new RegExp(
  String.raw`^=begin[^]*?(?:^=end|$(?![^]))|^[ \t]*(?:(?:Rails\.application\.)?(config\.[\w.]+)[ \t]*=|(\w+_algorithm)[ \t])[ \t]*(${LITERAL}|:\w+)[ \t]*(?=#|\r?$)`,
  "gmd",
);

function parseLiterals(text: string, path: string, pattern: RegExp): Directive {
  const root = rootOf(text);
  // The file's name says what its settings are about: `driver` in hashing.php.
  const file = addDirective(root, { ...root, text: /([^/.]*)[^/]*$/.exec(path)?.[1] ?? "" }, []);
  for (const { indices = [] } of text.matchAll(pattern)) {
    const [name, value] = indices
      .slice(1)
      .filter((range) => range !== undefined)
      .map(([start, end]) => ({ text: text.slice(start, end), start, end }));
    if (name && value)
      addDirective(file, { ...name, text: name.text.replace(/^config\./, "") }, [
        { ...value, text: unquote(value.text).replace(/^:/, "") },
      ]);
  }
  return root;
}

export const parsePhpSettings = (text: string, path: string): Directive => parseLiterals(text, path, PHP);
export const parseRubySettings = (text: string, path: string): Directive => parseLiterals(text, path, RUBY);
