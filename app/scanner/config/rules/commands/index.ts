import type { Place } from "~/contracts/finding";
import { placeOf } from "~/scanner/config/excerpt";
import type { Directive, Word } from "~/scanner/config/syntax/directive";
import type { Script } from "~/scanner/config/syntax/shell";
import { expand, isSettled, type Settings } from "~/scanner/config/values";
import { optionsOf } from "../nested-settings";
import { readSetting } from "../settings";
import { cappedAt, versionOf } from "../tls-versions";
import type { Reading, Use } from "../use";
import { Arguments, type CommandRule, NO_KEY_FILES } from "./arguments";
import { KEY_TOOLS } from "./key-tool-programs";
import { OTHER_PROGRAMS } from "./other-programs";

const curlCommand: CommandRule = (args) => {
  const lowest = args.flags.map((flag) => versionOf(flag, false)).find(Boolean);
  return lowest ? [cappedAt(lowest, versionOf(args.value("-tls-max") ?? "", true))] : [];
};

const PROGRAMS = new Map<string, CommandRule>([...KEY_TOOLS, ["curl", curlCommand]]);

/** These take a program's name, or any text, without running it. */
export const RUNS_NOTHING =
  /^(:|#|echo|printf|print|log\w*|info|warn\w*|error|die|fail|debug|usage|which|type|hash|man|help|test|\[|grep|egrep|sed|awk|cat|cp|mv|rm|ln|ls|cd|mkdir|chmod|apt(-get)?|apk|yum|dnf|microdnf|zypper|pacman|brew|choco|pip3?|git|tar|make|pkg(-config)?)$/;

const READS_BYTES = /^(head|cat|dd|od|tr|xxd|hexdump|base64)$/;
const RANDOM_DEVICE = /^(if=)?\/dev\/u?random$/;
const WRAPPER = /^(sudo|env|exec|time|xargs|ipsec|strongswan|-\w|\w+=.*)$/;
const SEPARATOR = "\0";
const SECRET_FLAG = /^--?(k|K|N|P|iv|S|hmac|macopt|kdfopt|\w*pass(in|out|word)?(:\w+)?|new|u|user|H|header|d|data)$/;

function programOf(word: string): string {
  const name = word.slice(word.lastIndexOf("/") + 1).toLowerCase();
  // A script's function called `_openssl` or `run_keytool` passes its arguments on.
  return name.replace(/^(_+|run_)(?=openssl$|keytool$)|\.exe$/g, "").replace(/(?<=^openssl)[-@]?[\d.]+$/, "");
}

/** A variable that only the caller sets, such as `$OPENSSL` or `$KEYTOOL_BIN`, is taken for the program that it names. */
function namedByVariable(text: string): string {
  return (
    /^\$\{(?:\w*_)?(openssl|keytool|ssh_?keygen)(?:_?(?:bin|cmd|exe|path|cli))?\}$/i
      .exec(text)?.[1]
      ?.toLowerCase()
      .replace(/_?(?=keygen)/, "-") ?? text
  );
}

/** The command as a finding shows it: without passwords and keys. */
function shown(words: Word[], program: string): string {
  const from = Math.max(
    words.findIndex(({ text }) => programOf(namedByVariable(text)) === program),
    0,
  );
  const isPasswordHash = words[from + 1]?.text === "passwd";
  return words
    .slice(from)
    .map(({ text }, index, all) => {
      const flag = all[index - 1]?.text ?? "";
      const isSecret =
        SECRET_FLAG.test(flag) && (flag !== "-new" || program === "keytool") && (flag !== "-d" || program === "curl");
      if (text && (isSecret || (isPasswordHash && index > 1 && !text.startsWith("-")))) return "…";
      return text.replace(/^(pass:|-[NP](?=.)|--?\w*pass\w*=).+/s, "$1…").replace(/\/\/[^/]*@|\?.*/s, "…") || '""';
    })
    .join(" ");
}

/** Runs through a script's commands in order, so that a key made by one is known to those that use its file. */
export class CommandReader {
  readonly #keys = new Map<string, { key: Reading; place: Place }>();

  /** The script's own functions that run their arguments. */
  readonly #runners: string[];

  constructor(
    private readonly settings: Settings,
    { functions }: Script,
  ) {
    const runsArguments = /(^|[\n;{(&|!]|\b(if|then|do|exec|sudo))\s*"?\$\{?@/;
    this.#runners = functions
      .filter(({ start, end }) => runsArguments.test(settings.excerpt.text.slice(start, end)))
      .map(({ name }) => name);
  }

  read(command: Directive): Use[] {
    const device = READS_BYTES.test(command.name) && command.args.find(({ text }) => RANDOM_DEVICE.test(text));
    if (device) return [{ algorithm: "csprng", operation: "generate", rule: "random", at: [device] }];
    if (RUNS_NOTHING.test(command.name) || (command.name === "command" && /^-[vV]$/.test(command.args[1]?.text ?? "")))
      return [];
    const uses = this.#mayRunProgram(command) ? this.#programUses(command) : [];
    if (uses.length === 0) uses.push(...this.#otherProgramUses(command));
    if (uses.some(({ library }) => !/^(curl|ssh|scp)$/.test(library ?? ""))) return uses;
    const product = command.args.some(({ text }) => /^(ssh|scp|sftp|sshd)$/.test(programOf(text))) ? "ssh" : "";
    const options = optionsOf({ ...command, name: "" }, command.args.slice(1));
    return [...uses, ...options.flatMap((option) => readSetting(this.settings, option, product))];
  }

  #mayRunProgram({ args }: Directive): boolean {
    return args[0]?.text.includes("$") || args.some(({ text }) => PROGRAMS.has(programOf(namedByVariable(text))));
  }

  /** An unquoted variable can hold several words. */
  #variants(command: Directive): { words: string[]; trace: Place[] }[] {
    const { excerpt, lookup } = this.settings;
    const splits = command.args.map(({ start, end }) => /^[^"']*$|\[@\]/.test(excerpt.text.slice(start, end)));
    const texts = command.args.map(({ text }) => {
      const program = namedByVariable(text);
      return program === text ? text.replaceAll(SEPARATOR, "") : program;
    });
    return expand(texts.join(SEPARATOR), command, lookup).map(({ text, trace }) => ({
      words: text.split(SEPARATOR).flatMap((word, index) => (splits[index] ? word.split(/\s+/).filter(Boolean) : word)),
      trace,
    }));
  }

  /** These have ordinary names, so they count only as the command itself. Any argument could be a secret. */
  #otherProgramUses(command: Directive): Use[] {
    const isRunner = this.#runners.includes(command.name);
    const start = command.args.findIndex(({ text }, index) =>
      isRunner ? index > 0 && OTHER_PROGRAMS.has(programOf(text)) : !WRAPPER.test(text),
    );
    const library = programOf(command.args[start]?.text ?? "");
    const rule = OTHER_PROGRAMS.get(library);
    if (!rule) return [];
    const choice = [library, ...command.args.flatMap(({ text }) => /^--?[A-Za-z][\w-]*/.exec(text)?.[0] ?? [])].join(
      " ",
    );
    return this.#variants(command).flatMap(({ words, trace }) =>
      rule(new Arguments(words.slice(start + 1)), NO_KEY_FILES).map((reading) => ({
        choice,
        ...reading,
        rule: library,
        library,
        at: [command],
        trace,
      })),
    );
  }

  #programUses(command: Directive): Use[] {
    return this.#variants(command).flatMap(({ words, trace }) => {
      // The program may follow a wrapper: sudo, env, `docker run IMAGE`, or a function of the script.
      const start = words.findLastIndex(
        (word, index) =>
          PROGRAMS.has(programOf(word)) &&
          (index === 0 || !word.includes("/") || /bin\/|^alpine\//.test(word) || !isSettled(word)) &&
          !/^-(alias|name|f|C|out|in)$/.test(words[index - 1] ?? ""),
      );
      const library = programOf(words[start] ?? "");
      const rule = PROGRAMS.get(library);
      if (
        !rule ||
        words.slice(0, start).some((word) => RUNS_NOTHING.test(word) && /^(sudo|exec|env)$/.test(words[0] ?? ""))
      )
        return [];
      const sources: Place[] = [];
      const readings = rule(new Arguments(words.slice(start + 1)), {
        read: (file) => {
          const known = this.#keys.get(fileKey(file));
          if (known) sources.push(known.place);
          return known?.key;
        },
        write: (file, key) =>
          void (
            fileKey(file) && this.#keys.set(fileKey(file), { key, place: placeOf(this.settings.excerpt, command) })
          ),
      });
      const text = shown(command.args, library);
      return readings.map((reading) => ({
        choice: text,
        ...reading,
        rule: library,
        library,
        at: [command],
        trace: [...trace, ...sources],
      }));
    });
  }
}

/** Two names with a part that is not settled may be different files, unless only their folder is unknown. */
function fileKey(file = ""): string {
  return isSettled(file.slice(file.lastIndexOf("/") + 1)) ? file.replace(/^\.\//, "") : "";
}
