import fc from "fast-check";
import { expect, it } from "vitest";
import { rewrite, wholeFile } from "../excerpt";
import { withoutTemplateTags } from "../templates";
import { parseApache } from "./apache";
import { parseBraced } from "./braced";
import { descendants } from "./directive";
import { parseJson } from "./json";
import { parseKeyValues } from "./key-values";
import { parseNginx } from "./nginx";
import { parseHaproxy, parseSsh } from "./sections";
import { parseXml } from "./xml";
import { parseYaml } from "./yaml";

const SEEDED = { seed: 20_350, numRuns: 300 };
const PIECES = [
  ..."{};#\"'\\<>=[]$ \t\n/",
  "\r\n",
  "key",
  "global",
  "</a>",
  "<a b=",
  "<!--",
  "{{",
  "}}",
  "{%",
  "%}",
  "é",
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 60 }).map((pieces) => pieces.join(""));
const word = fc.stringMatching(/^x[a-z\d_.]{0,8}$/);

type Write = (name: string, value: string) => string;
const PARSERS: [string, typeof parseNginx, Write, string][] = [
  ["nginx", parseNginx, (name, value) => `${name}\t"${value}";`, "# a b;"],
  ["Apache", parseApache, (name, value) => `${name} \\\n ${value}`, "# a b \\"],
  ["HAProxy", parseHaproxy, (name, value) => `  ${name} ${value} # c`, "# a b"],
  ["ssh", parseSsh, (name, value) => `${name}=${value}`, "#a b"],
  ["Caddy", parseBraced, (name, value) => `${name} ${value}`, "# a {"],
  ["key-value", parseKeyValues, (name, value) => `${name} = '${value}' # c`, "; a = b"],
  ["XML", parseXml, (name, value) => `<${name}> ${value} </${name}>`, "<!-- <a>b</a> -->"],
];

it.each(PARSERS)("the %s parser reads back what was written, at exact offsets", (_, parse, write, comment) => {
  const property = fc.property(fc.array(fc.tuple(word, word)), fc.constantFrom("\n", "\r\n"), (settings, ending) => {
    const text = settings
      .map(([name, value]) => `${comment}\n${write(name, value)}\n`)
      .join("")
      .replaceAll("\n", ending);
    const read = parse(text).children.map(({ name, args: [value] }) => [
      name,
      text.slice(value!.start, value!.end).replace(/["']/g, ""),
    ]);
    expect(read).toEqual(settings);
  });
  fc.assert(property, SEEDED);
});

it.each(PARSERS)("the %s parser takes any text, and its ranges stay inside it", (_, parse) => {
  const property = fc.property(noise, (text) => {
    const ranges = descendants(parse(text)).flatMap((directive) => [directive, ...directive.args]);
    return ranges.every(({ start, end }) => start >= 0 && start <= end && end <= text.length);
  });
  fc.assert(property, SEEDED);
});

it.each(PARSERS)("the %s parser survives nesting 10,000 deep", (_, parse) => {
  expect(descendants(parse("a {\n<a>\n".repeat(10_000))).length).toBeGreaterThanOrEqual(10_000);
});

it("a word of an excerpt maps back to the same word of the file", () => {
  const property = fc.property(noise, noise, (before, after) => {
    const source = `${before}WORD${after}`;
    const excerpt = rewrite(withoutTemplateTags(wholeFile("a", source)), /\r\n|\t/g, "   ");
    const start = excerpt.text.indexOf("WORD");
    fc.pre(start >= 0);
    expect(excerpt.originOf({ start, end: start + 4 })).toMatchObject({ start: before.length, end: before.length + 4 });
  });
  fc.assert(property, SEEDED);
});

it("reads JSON as the YAML parser does", () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 4 }), fc.constantFrom(0, 2), (value, indent) => {
    const text = JSON.stringify({ value, list: [value, { value }] }, null, indent);
    expect(parseJson(text)?.root).toEqual(parseYaml(text).root);
  });
  fc.assert(property, SEEDED);
});

it("leaves damaged and bottomless JSON to the YAML parser", () => {
  expect(parseJson('{ "a": 1.0, /* b */ }')?.root.children[0]?.children[0]?.args[0]?.text).toBe("1.0");
  expect(parseJson('{ "a": }')).toBeUndefined();
  expect(parseJson("[".repeat(100_000) + "]".repeat(100_000))).toBeUndefined();
});
