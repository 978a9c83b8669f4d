// Reads calls and constants out of text that the grammar leaves unparsed: macro bodies and arguments, and syntax errors.
import type { FactsBuilder } from "../engine/facts/builder";
import {
  binary,
  bytes,
  choice,
  generic,
  inert,
  list,
  numberLiteral,
  operation,
  stringLiteral,
} from "../engine/facts/expressions";
import { UNKNOWN, type Expression, type Span } from "../engine/facts/model";

export interface Dialect {
  /** The first name of a path. `qualifies` is true if `::` follows it. */
  name(at: Span, name: string, qualifies: boolean, facts: FactsBuilder): Expression;
  call(at: Span, callee: Expression, args: Expression[], facts: FactsBuilder): Expression;
}

interface Token extends Span {
  text: string;
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|b?r(#*)"[^]*?"\1|(?:u8|[bcL])?"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\.\w*)'|[\w$]+|::|<<(?=\s*[\d(])|->|=>|[=!<]=|&&|\|\||[^\s\\]/g;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const PRECEDENCE: Record<string, number> = {
  "||": 1,
  "&&": 2,
  "|": 3,
  "==": 4,
  "!=": 4,
  "<<": 5,
  "+": 6,
  "-": 6,
  "*": 7,
  "/": 7,
};
const PREFIXES = new Set(["&", "*", "mut", "return"]);
const KEYWORDS = new Set(["if", "else", "while", "for", "do", "switch", "match", "in", "as", "const", "static", "ref"]);
const CAST = /^\((?:const |unsigned |struct )*(?:\w+ ?\*+|int|long|unsigned|char|\w+_t|DWORD|ULONG)\)$/;
const MAX_DEPTH = 60;

const isWord = (text: string): boolean => /^[A-Za-z_$][\w$]*$/.test(text);
const isString = (text: string): boolean => /"#*$/.test(text) && text.length > 1;

class TokenReader {
  private readonly tokens: Token[] = [];
  private position = 0;
  private depth = 0;

  constructor(
    { start, end }: Span,
    private readonly facts: FactsBuilder,
    private readonly dialect: Dialect,
  ) {
    for (const { 0: text, index } of facts.file.text.slice(start, end).matchAll(TOKEN)) {
      if (!/^\/[/*]/.test(text)) this.tokens.push({ text, start: start + index, end: start + index + text.length });
    }
  }

  /** Values between commas or semicolons, up to `closer`. An item that is not one whole expression is unknown. */
  sequence(closer?: string): Expression[] {
    const items: Expression[][] = [[]];
    while (this.position < this.tokens.length && !(closer && this.accept(closer))) {
      if (this.accept(",") || this.accept(";")) items.push([]);
      else if (/^[)\]}]$/.test(this.peek())) this.position++;
      else items.at(-1)?.push(this.statement());
    }
    return items.flatMap(([first, second]) => (second ? UNKNOWN : (first ?? [])));
  }

  private expression(lowest = 0): Expression {
    if (this.depth >= MAX_DEPTH) return (this.position++, UNKNOWN);
    this.depth++;
    let value = this.postfix();
    for (let operator = this.peek(); (PRECEDENCE[operator] ?? 0) > lowest; operator = this.peek()) {
      this.position++;
      value = binary(operator, value, this.expression(PRECEDENCE[operator]));
    }
    if (lowest === 0 && this.accept("?"))
      value = choice([this.expression(), this.accept(":") ? this.expression() : UNKNOWN]);
    this.depth--;
    return value;
  }

  /** Reads `let name: Type = value` and `static ref NAME: Type = value` too. */
  private statement(): Expression {
    if (this.accept("case")) return (inert(this.postfix()), UNKNOWN);
    if (!this.accept("let") && !this.accept("ref")) {
      const value = this.expression();
      return this.peek() === "=>" ? inert(value) : value;
    }
    this.accept("mut");
    const name = this.tokens[this.position];
    while (!["=", ";", ""].includes(this.peek())) this.position++;
    if (name && this.accept("=")) {
      const value = this.expression();
      this.facts.declare(name.text, this.from(name), value);
    }
    return UNKNOWN;
  }

  private postfix(): Expression {
    while (PREFIXES.has(this.peek())) this.position++;
    const first = this.tokens[this.position];
    if (!first || /^[)\]},;]$/.test(first.text)) return UNKNOWN;
    let value = this.primary(first);
    for (;;) {
      if (this.peek() === "::" && this.peek(1) === "<") {
        this.position += 2;
        value = generic(value, this.typeArguments());
      } else if (["::", ".", "->"].includes(this.peek()) && isWord(this.peek(1))) {
        const name = this.peek(1);
        this.position += 2;
        value = this.facts.member(this.from(first), value, name);
      } else if (value !== UNKNOWN && this.accept("(")) {
        const args = this.sequence(")");
        value = this.dialect.call(this.from(first), value, args, this.facts);
      } else if (value !== UNKNOWN && this.accept("[")) value = this.facts.index(value, this.sequence("]")[0]);
      else if (this.peek() === "?" && /^[.,;)\]}]?$/.test(this.peek(1))) this.position++;
      else return value;
    }
  }

  private primary(first: Token): Expression {
    const { text } = first;
    this.position++;
    if (CLOSERS[text]) return this.group(first);
    if (text === "<" && this.peek(1) === "as") return this.typeArguments()[0] ?? UNKNOWN;
    if (/^\d/.test(text)) return numberLiteral(text);
    if (isString(text)) {
      const joins = isString(this.peek()) || /^[A-Z]\w+$/.test(this.peek());
      return joins ? operation("concat", [stringLiteral(text), this.expression(Infinity)]) : stringLiteral(text);
    }
    // A name that is made into a string still spells its algorithm.
    if (text === "#" && isWord(this.peek())) return this.postfix();
    if (!isWord(text) || KEYWORDS.has(text)) return UNKNOWN;
    if (this.peek() === "#" && this.peek(1) === "#") return this.pasted(first);
    if (isString(this.peek())) {
      return operation("concat", [this.dialect.name(first, text, false, this.facts), this.expression(Infinity)]);
    }
    if (this.peek() === "!" && CLOSERS[this.peek(1)]) return (this.position++, this.expression(Infinity));
    return this.dialect.name(first, text, this.peek() === "::", this.facts);
  }

  /** `EVP_##name()` and `name##_Init(state)` become a call of the fixed part, which is given the other. */
  private pasted(first: Token): Expression {
    const second = this.tokens[this.position + 2];
    this.position += 3;
    if (!second || !this.accept("(")) return UNKNOWN;
    this.sequence(")");
    const [fixed, given] = second.text.startsWith("_") ? [second, first] : [first, second];
    const [callee, part] = [fixed, given].map((token) => this.dialect.name(token, token.text, false, this.facts));
    return callee && part ? this.dialect.call(this.from(first), callee, [part], this.facts) : UNKNOWN;
  }

  private group(opener: Token): Expression {
    const items = this.sequence(CLOSERS[opener.text]);
    const { start, end } = this.from(opener);
    const written = end - start < 80 ? this.facts.file.text.slice(start, end) : "";
    if (CAST.test(written) && /^[\w"(&]/.test(this.peek())) return this.expression(Infinity);
    if (/^\[\w+;[^;]+\]$/.test(written)) return bytes(items[1] ?? UNKNOWN);
    return opener.text === "(" && items.length === 1 ? (items[0] ?? UNKNOWN) : list(items);
  }

  private typeArguments(): Expression[] {
    const types: Expression[] = [];
    while (this.depth < MAX_DEPTH && (isWord(this.peek()) || this.peek() === ",")) {
      if (this.accept(",") || this.accept("as")) continue;
      const type = this.expression(Infinity);
      this.depth++;
      types.push(this.accept("<") ? generic(type, this.typeArguments()) : type);
      this.depth--;
    }
    this.accept(">");
    return types;
  }

  private peek(ahead = 0): string {
    return this.tokens[this.position + ahead]?.text ?? "";
  }

  private accept(text: string): boolean {
    const found = this.peek() === text;
    if (found) this.position++;
    return found;
  }

  private from({ start, end }: Span): Span {
    return { start, end: this.tokens[this.position - 1]?.end ?? end };
  }
}

/** Records every call in a span of text, and returns the values between its commas. */
export function lowerTokens(span: Span, facts: FactsBuilder, dialect: Dialect): Expression[] {
  return new TokenReader(span, facts, dialect).sequence();
}
