import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "~tests/support/folders";
import { scan } from "../scan";
import { java } from "./java";
import { JAVA_OUTLINE } from "./java-outline";

const bodiesOf = (source: string) => JAVA_OUTLINE.bodies(source).map(({ start, end }) => source.slice(start, end));

test.each([
  ["braces in literals and comments", `void f() { g("}", '}', """\n}"\n"""); /* } */ // }\n }`, 1],
  ["an annotation with an array", `@On({ "a", "b" }) @Is(x = 1) public <T> List<T> f() throws E { g(); }`, 1],
  ["nested types", "static class B { int f() { return 1; } } record R(int a) { int g() { return a; } }", 2],
  ["a constructor and initialisers", "A() { f(); } static { if (a) { f(); } } Runnable r = () -> { f(); };", 0],
  ["an anonymous class", "void f() { g(new B() { int h() { return 1; } }); }", 0],
  ["a field that may be inherited", "void f() { this.a = 1; }", 0],
  ["a brace that never closes", "void f() { } void g() { { {", 0],
])("bodies that can wait: %s", (_, members, count) => {
  const bodies = bodiesOf(`class A { ${members} }`);
  expect(bodies).toHaveLength(count);
  if (count === 1) expect(members.endsWith(bodies[0]!)).toBe(true);
});

test("an excerpt keeps its characters in order, whatever the text", () => {
  const pieces = fc.constantFrom(..."{}()\"'\\/*;. \né".split(""), '"""', "; import a.b;", "void f() {", "class A {");
  const property = fc.property(fc.string({ unit: pieces, maxLength: 40, size: "max" }), (source) => {
    const { text, offsets } = JAVA_OUTLINE.excerpt(
      source,
      { start: 0, end: source.length },
      JAVA_OUTLINE.bodies(source),
    );
    const used = [...offsets!.subarray(0, text.length)];
    return used.length === text.length && used.every((at, index) => at > (used[index - 1] ?? -1) && at < source.length);
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test("names are cut short, but keywords and numbers stay", () => {
  const source =
    "package p; import a.b.C; import static d.E.*; class Ab1 { long maxSize = 0xFFL + 1.E10 + 2e3D; void f() { } }";
  const { text } = JAVA_OUTLINE.excerpt(source, { start: 0, end: source.length }, JAVA_OUTLINE.bodies(source));
  expect(text).toBe(
    "package p; import xx; import static xx.*; class xx { long xx = 0xFFL + 1.E10 + 2e3D; void f() {} }",
  );
});

const SPREAD = {
  "a/Digests.java": `package a;
import java.security.MessageDigest;
public class Digests {
  private String name;
  void configure() { name /* late */ = Names.legacy(); }
  Object byField() throws Exception { return MessageDigest.getInstance(name); }
  static Object by(String algorithm) throws Exception { return MessageDigest.getInstance(algorithm); }
}`,
  "a/Names.java": `package a;
class Names {
  static String legacy() { String é = "MD" + '5'; return é; }
  void use() throws Exception { Digests.by("SHA-1"); }
  enum Kind { @Deprecated old("x") { void f() throws Exception { Digests.by("MD2"); } } }
}`,
};

test("values are followed through bodies that waited", async () => {
  const { findings } = await scan({ root: tempFolder(SPREAD) });
  expect(findings.map(({ line, algorithm }) => `${line} ${algorithm}`).sort()).toEqual(["6 md5", "7 md2", "7 sha1"]);
});

test("the findings are those of a whole parse", async () => {
  const fixtures = path.join(import.meta.dirname, "../rules/fixtures");
  const names = fs
    .readdirSync(fixtures, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".java"));
  const root = tempFolder({
    ...SPREAD,
    ...Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(fixtures, name))])),
  });
  const outlined = await scan({ root });
  delete java.outline;
  const whole = await scan({ root }).finally(() => (java.outline = JAVA_OUTLINE));
  expect(whole.findings.length).toBeGreaterThan(100);
  expect(outlined.findings).toEqual(whole.findings);
});
