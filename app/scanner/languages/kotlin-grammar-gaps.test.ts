import { expect, test } from "vitest";
import { withoutGrammarGaps } from "./kotlin-grammar-gaps";

test.each(['@A("""', "@A(", '\\"', "/*", "is A if ", ", A by b(", "$"])(
  "every offset survives %s left open many times",
  (piece) => {
    const source = `"${piece.repeat(20_000)}\n${piece.repeat(20_000)}`;
    expect(withoutGrammarGaps(source)).toHaveLength(source.length);
  },
);

test("strings and comments stay as they are", () => {
  const source = 'f("@A(b) }", """open = 1 }""") // @A(b) }';
  expect(withoutGrammarGaps(source)).toBe(source);
});
