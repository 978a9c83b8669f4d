// Scripts and whole settings files that are held inside another file.
import { type Excerpt, ofWords } from "./excerpt";
import { isWorthParsing } from "./prefilter";
import { type ConfigFormat, formatByContent, mayHoldSettings, recogniseFormat } from "./recognise";
import { RUNS_NOTHING } from "./rules/commands/index";
import { type Directive, select, type Word } from "./syntax/directive";
import type { Script } from "./syntax/shell";

export interface Embedded {
  excerpt: Excerpt;
  format: ConfigFormat;
  /** The setting that holds it, whose surroundings may define its variables. */
  holder: Directive;
}

const SCRIPT_KEY =
  /^((\w+\.)*(shell|raw|command|win_shell)|runs?|\w*_?scripts?|inlineScript|bash|sh|cmds?|commands|runcmd|bootcmd|inline|entrypoint|arg[sv]|(before_|after_)?install|before_deploy|after_success|user_?data|source|Fn::(Base64|Sub)|ExecStart(Pre|Post)?)$/i;
const ARGUMENT_LIST = /^(command|arg[sv]|entrypoint)$/i;
const PROSE_KEY =
  /^(description|summary|doc|documentation|help|message|msg|notes?|comment|title|name|regexp?|search_string|text|body)$/i;

/** `command: [openssl, genrsa]` with `args: ["2048"]` is one command. */
function asOneCommand(excerpt: Excerpt, directive: Directive): Excerpt {
  const more =
    directive.name === "args" || !directive.parent ? [] : select(directive.parent, "args").flatMap(({ args }) => args);
  const words = [...directive.args, ...more].map((word) => ({
    ...word,
    text: word.text.replace(/[^\w./:=$+{}@,-]/g, "_"),
  }));
  const lines = ofWords(excerpt, words);
  return { ...lines, text: lines.text.replaceAll("\n", " ") };
}

function scriptIn(excerpt: Excerpt, directive: Directive): Excerpt | undefined {
  const { name, args, parent } = directive;
  if (!SCRIPT_KEY.test(name) && parent?.name !== "scripts") return undefined;
  const isCommandLine = name === "command" && args.length === 1 && /^[^-\s]\S* /.test(args[0]?.text ?? "");
  if (!ARGUMENT_LIST.test(name) || isCommandLine || args.some(({ text }) => /(openssl|keytool|keygen)\s/.test(text)))
    return ofWords(excerpt, args);
  // Flags in any other list are read as settings, each at its own line.
  return /openssl|keytool|keygen/.test(args[0]?.text ?? "") ? asOneCommand(excerpt, directive) : undefined;
}

/** In YAML, JSON, HCL or a unit file: a CI step, a ConfigMap's file, an annotation's snippet, Ansible's `line`. */
export function embeddedInSetting(excerpt: Excerpt, directive: Directive): Embedded | undefined {
  const { name, args, parent } = directive;
  const text = args.map((word) => word.text).join("\n");
  const more = ARGUMENT_LIST.test(name) || text.includes(" ") || text.includes("\n") || text.includes("=");
  if (!more || PROSE_KEY.test(name) || !isWorthParsing(text)) return undefined;
  if (parent && select(parent, "state")[0]?.args[0]?.text === "absent") return undefined;
  const script = scriptIn(excerpt, directive);
  if (script) return { excerpt: script, format: "shell", holder: directive };
  const isFile = args.length === 1 && text.includes("\n");
  if (isFile && !mayHoldSettings(name)) return undefined;
  const format = isFile ? recogniseFormat(name, text) : formatByContent(text);
  return format && { excerpt: ofWords(excerpt, args), format, holder: directive };
}

/** The replacement of `s/…/…/`. */
function writtenBySed(script: string): string {
  return /^s([/|#@])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)\1/.exec(script)?.[2] ?? "";
}

const EVALUATES_ARGUMENT = /\b(eval|(ba)?sh -c)\s+"?\$\{?[1@*]/;

/** In a script: `sh -c '…'`, a here-document, or a line that `echo` appends to a settings file. */
export function embeddedInScript(excerpt: Excerpt, script: Script): Embedded[] {
  const found: Embedded[] = [];
  const add = (word: Word, holder: Directive, formatOf: (text: string) => ConfigFormat | undefined): void => {
    const format = isWorthParsing(word.text) ? formatOf(word.text) : undefined;
    if (format) found.push({ excerpt: ofWords(excerpt, [word]), format, holder });
  };
  const evaluators = script.functions
    .filter(({ start, end }) => EVALUATES_ARGUMENT.test(excerpt.text.slice(start, end)))
    .map(({ name }) => name);
  for (const command of script.root.children) {
    const { name, args } = command;
    const piped = /^\s*\|\s*(?:sudo\s+)?tee(?:\s+-a)?\s+["']?([^\s"']+)/.exec(
      excerpt.text.slice(command.end, command.end + 200),
    );
    const target = script.targets.get(command) ?? piped?.[1];
    const formatOfTarget = (text: string): ConfigFormat | undefined => {
      const format =
        formatByContent(text) ?? (mayHoldSettings(target ?? "") ? recogniseFormat(target ?? "", text) : undefined);
      // One line of such a file is seldom valid on its own.
      return format === "yaml" || format === "json" || format === "terraform" ? undefined : format;
    };
    for (const [index, word] of args.entries()) {
      if (!/\s/.test(word.text)) continue;
      const isScript =
        /^-\w?c$/.test(args[index - 1]?.text ?? "") || name === "eval" || (name === "ssh" && index === args.length - 1);
      const isHandedOver = index === 1 && evaluators.includes(name);
      if (isHandedOver || (isScript && !RUNS_NOTHING.test(name))) add(word, command, () => "shell");
      else if (target && /^(echo|printf)$/.test(name))
        add({ ...word, text: word.text.replaceAll("\\n", "\n") }, command, formatOfTarget);
      else if (name === "postconf") add(word, command, () => "properties");
      else if (name === "sed" || name === "perl")
        add({ ...word, text: writtenBySed(word.text) }, command, formatByContent);
    }
  }
  for (const { body, opening } of script.documents) {
    const target = /(?:>>?|\btee(?:\s+-a)?)\s*["']?([^\s"'<>&|]+)/.exec(opening)?.[1];
    const holder = { ...script.root, start: body.start, end: body.end };
    if (target) add(body, holder, (text) => (mayHoldSettings(target) ? recogniseFormat(target, text) : undefined));
    else if (/\b(ba)?sh\b|\bssh\b/.test(opening)) add(body, holder, () => "shell");
    else if (!/^\s*cat\s*(>&2\s*)?<<[^|]*$/.test(opening)) add(body, holder, (text) => recogniseFormat("", text));
  }
  return found;
}
