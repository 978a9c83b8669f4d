import { decodeText, sniff } from "./text";

/** Languages that have an adapter, and their extensions. */
const SUPPORTED = {
  java: "java",
  kotlin: "kt kts",
  python: "py pyw",
  javascript: "js jsx mjs cjs",
  typescript: "ts tsx mts cts",
  go: "go",
  c: "c h",
  cpp: "cc cpp cxx c++ hh hpp hxx h++ ipp inl",
  csharp: "cs csx",
  rust: "rs",
  php: "php phtml php3 php4 php5 ctp",
  ruby: "rb rake ru jbuilder thor",
} as const;

const UNSUPPORTED = {
  scala: "scala sc",
  groovy: "groovy",
  swift: "swift",
  "objective-c": "m mm",
  dart: "dart",
  elixir: "ex exs",
  erlang: "erl hrl",
  haskell: "hs",
  lua: "lua",
  perl: "pl pm",
  r: "r",
  julia: "jl",
  clojure: "clj cljs cljc",
  fsharp: "fs fsx",
  "visual-basic": "vb",
  powershell: "ps1 psm1",
  zig: "zig",
  nim: "nim",
  ocaml: "ml",
  solidity: "sol",
  cobol: "cbl cob",
  pascal: "pas",
  assembly: "s asm",
  cython: "pyx",
  jsp: "jsp",
  "jupyter-notebook": "ipynb",
};

export type Language = keyof typeof SUPPORTED;

function byExtension<Name extends string>(table: Record<Name, string>): Map<string, Name> {
  const names = Object.keys(table) as Name[];
  return new Map(names.flatMap((name) => table[name].split(" ").map((extension) => [extension, name] as const)));
}

const supported = byExtension(SUPPORTED);
const unsupported = byExtension(UNSUPPORTED);

export const LANGUAGES = Object.keys(SUPPORTED) as Language[];

const INTERPRETERS: Record<string, Language> = { python: "python", node: "javascript", ruby: "ruby", php: "php" };

const CPP_HEADER = /^(?:namespace|class|template|using)\b|\w::\w/m;

function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot + 1).toLowerCase() : "";
}

const DECIDED_BY_CONTENT = /^(|h|ts|inc|module|install|theme|profile)$/;

/** ASCII as ASCII, from the first byte on. */
function withoutEncoding(bytes: Buffer): Buffer {
  const isPlain = bytes[0] !== 0xef && !sniff(bytes).startsWith("utf16");
  return isPlain ? bytes : Buffer.from(decodeText(bytes)?.text ?? "");
}

/** By extension, or for a script that has none, by its `#!` line. */
export function languageOf(path: string, content?: Buffer): Language | undefined {
  const extension = extensionOf(path);
  const bytes = content && DECIDED_BY_CONTENT.test(extension) ? withoutEncoding(content) : undefined;
  // Qt keeps its translations in XML files with TypeScript's extension.
  if (extension === "ts" && bytes && /^\W{0,4}<(\?xml|!DOCTYPE|TS )/.test(bytes.toString("latin1", 0, 20)))
    return undefined;
  // Drupal and older PHP projects share these extensions with other tools.
  if (/^(inc|module|install|theme|profile)$/.test(extension) && bytes?.subarray(0, 10).includes("<?php")) return "php";
  if (/(^|\/)(Rake|Vagrant|Cap|Fast)file$/.test(path)) return "ruby";
  if (extension === "h" && bytes && CPP_HEADER.test(bytes.toString("latin1"))) return "cpp";
  if (extension || bytes?.[0] !== 0x23 || bytes[1] !== 0x21) return supported.get(extension);
  return INTERPRETERS[/^.*?\b(python|node|ruby|php)[\d.]*\b/.exec(bytes.toString("latin1", 0, 100))?.[1] ?? ""];
}

export function unsupportedLanguageOf(path: string): string | undefined {
  return unsupported.get(extensionOf(path));
}
