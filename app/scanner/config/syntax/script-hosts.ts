// Files that hold commands, each reduced to the shell script that it runs.
import { type Excerpt, ofWords, rewrite } from "../excerpt";

export type ScriptHost = "shell" | "dockerfile" | "make" | "batch" | "powershell" | "jenkins";

const DOCKER_INSTRUCTION =
  /^[ \t]*(?:ONBUILD[ \t]+)?(FROM|RUN|CMD|LABEL|MAINTAINER|EXPOSE|ENV|ADD|COPY|ENTRYPOINT|VOLUME|USER|WORKDIR|ARG|STOPSIGNAL|HEALTHCHECK|SHELL)[ \t]+(?:--\S+(?:[ \t]|\\\n)+)*/gim;

function fromDockerfile(file: Excerpt): Excerpt {
  let text = /^#\s*escape\s*=\s*`/im.test(file.text) ? rewrite(file, /`[ \t]*\n/g, "\\\n") : file;
  // Docker drops comments and blank lines from a continued instruction before the shell sees it.
  text = rewrite(text, /\\[ \t]*\n(?:[ \t]*(?:#.*)?\n)*/g, "\\\n");
  text = rewrite(
    text,
    /(?<=^[ \t]*ENV[ \t]+\w+)[ \t]+(?=[^\s=])(.*)$/gim,
    ([, value = ""]) => `="${value.replaceAll('"', "")}"`,
  );
  text = rewrite(
    text,
    /(?<=^[ \t]*(?:RUN|CMD|ENTRYPOINT)[ \t]+)\[(?=\s*")|(?<=")(?:[ \t]*,(?=[\s\\]*")|\s*\][ \t]*$)/gim,
    " ",
  );
  return rewrite(text, DOCKER_INSTRUCTION, ({ 0: whole, 1: instruction = "", index, input }) => {
    // A continued line that begins with `env` or `user` is not an instruction.
    if (input.startsWith("\\\n", index - 2)) return whole;
    if (/^(ARG|ENV)$/i.test(instruction)) return "export ";
    if (!/^(RUN|CMD|ENTRYPOINT|HEALTHCHECK)$/i.test(instruction)) return ": ";
    return input.startsWith("<<", index + whole.length) ? "sh " : "";
  });
}

/** A value that is put in quotes loses its own, but a command inside it still needs them. */
function withoutOuterQuotes(value: string): string {
  let depth = 0;
  return value.replace(/\$\(|[()"]/g, (mark) => {
    if (mark === "$(" || (mark === "(" && depth > 0)) depth++;
    else if (mark === ")" && depth > 0) depth--;
    return mark === '"' && depth === 0 ? "" : mark;
  });
}

function fromMakefile(file: Excerpt): Excerpt {
  const assignment = /^ *(?:export +|override +)?([\w.]+)[ \t]*(\+?)[:?!]*=[ \t]*((?:\\\n|[^\n#])*)(?:#.*)?/;
  let text = rewrite(file, /\$\$|\$\((?:shell|if)\s|\$\((\w+)\)|\$[@<^*]/g, ([whole, name]) => {
    if (name) return `\${${name}}`;
    // The shell would take make's function for a statement that never ends, and misread what follows.
    if (whole.startsWith("$(if")) return "$(: ";
    return whole === "$$" ? "$" : whole.startsWith("$(") ? "$(" : "${target}";
  });
  let inDefinition = false;
  text = rewrite(text, /^(?:\\\n|[^\n])+/gm, ([line]) => {
    if (/^(define|endef)\b/.test(line)) inDefinition = line.startsWith("define");
    else if (inDefinition || /^(\t| {2,}(?![\w.]+\s*[:?+]?=))/.test(line)) return line;
    const [, name, plus = "", value = ""] = assignment.exec(line) ?? [];
    return name ? `${name.replaceAll(".", "_")}${plus}="${withoutOuterQuotes(value).trim()}"` : "";
  });
  // `$(Q)` and its like stand for the `@` that silences a command.
  return rewrite(text, /(?<!\\\n)^[ \t]+(?:[@+-]|\$\{(?:Q|V|AT|QUIET\w*|SILENT|MUTE)\})+/gm, "");
}

/** Only the lines that can matter are kept, since the rest is not shell syntax. */
function keepCommands(file: Excerpt): Excerpt {
  const wanted =
    /^\s*(\w+=|(?:"[^"]*|\S*)(openssl|keytool|ssh-keygen|signtool|New-SelfSignedCertificate)|"?\$\{\w+\}"? )/i;
  return rewrite(file, /^(?:\\\n|[^\n])+/gm, ([line]) => (wanted.test(line) ? line : ""));
}

function fromBatch(file: Excerpt): Excerpt {
  let text = rewrite(file, /\\|\^\n|%(\w+)%/g, ([whole, name]) =>
    name ? `\${${name}}` : whole === "\\" ? "/" : "\\\n",
  );
  text = rewrite(
    text,
    /^[ \t]*@?set[ \t]+"?(\w+)=(.*)$/gim,
    ([, name, value = ""]) => `${name}="${value.replaceAll('"', "").trim()}"`,
  );
  return keepCommands(rewrite(text, /^[ \t]*(?:@|call[ \t]+)/gim, ""));
}

function fromPowerShell(file: Excerpt): Excerpt {
  let text = rewrite(file, /<#[^]*?(?:#>|$)|\\|`\n|\$(?:env:)?(\w+)/g, ([whole, name]) => {
    if (name) return `\${${name}}`;
    return whole === "\\" ? "/" : whole === "`\n" ? "\\\n" : "";
  });
  text = rewrite(text, /^[ \t]*(?:\[\w+\])?\$\{(\w+)\}[ \t]*=[ \t]*(?=["'\d])/gm, ([, name]) => `${name}=`);
  return keepCommands(
    rewrite(text, /^[ \t]*(?:\$\{\w+\}[ \t]*=[ \t]*)?(?:&[ \t]*|(?=openssl|keytool|ssh-keygen|New-SelfSigned))/gim, ""),
  );
}

function fromJenkinsfile(file: Excerpt): Excerpt {
  const step =
    /^[ \t]*\/\/.*|^[ \t]*([A-Z_\d]+)[ \t]*=[ \t]*(['"]).*\2|\bsh\s*\(?\s*(?:script:\s*)?('''|"""|'|")((?:\\[^]|[^\\])*?)\3/gm;
  const words = [...file.text.matchAll(step)].flatMap(({ 0: whole, 1: variable, 3: quote = "", 4: script, index }) => {
    const end = index + whole.length - quote.length;
    if (variable) return [{ text: whole.replace(/\s*=\s*/, "="), start: index, end }];
    return script ? [{ text: script.replace(/\\([$\\])/g, "$1"), start: end - script.length, end }] : [];
  });
  return ofWords(file, words);
}

const CONVERTERS: Record<ScriptHost, (file: Excerpt) => Excerpt> = {
  shell: (file) => file,
  dockerfile: fromDockerfile,
  make: fromMakefile,
  batch: fromBatch,
  powershell: fromPowerShell,
  jenkins: fromJenkinsfile,
};

export function scriptOf(host: ScriptHost, file: Excerpt): Excerpt {
  return CONVERTERS[host](rewrite(file, /\r\n?|\u00A0/g, ([found]) => (found === "\u00A0" ? " " : "\n")));
}
