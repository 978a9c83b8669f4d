import { Vocabulary, wordsIn } from "../engine/words";

/** A file can match a rule only if it has all these words, and this text. */
interface Trigger {
  words: number[];
  text: string | undefined;
  pattern: RegExp | undefined;
}

/** What a module's or a member's name asks of a file. */
interface Spelling {
  words: number[];
  /** The longest word, which is likely the rarest. */
  anchor: number | undefined;
  anchorLength: number;
  /** The longest text beside a `*`. */
  fragment: string;
}

/** Tells from a file's words whether any rule can match in it. */
export class Prefilter {
  readonly vocabulary = new Vocabulary();
  private readonly triggers = new Map<number | undefined, Trigger[]>();
  /** Thousands of rules share their modules and members, and every scan pays for this table. */
  private readonly spellings = new Map<string, Spelling>();

  constructor(private readonly implicitNamespaces: boolean) {}

  add(module: string, member: string, needs: string, pattern?: RegExp): void {
    // An instance may come from another file, so its type need not be named in this one.
    const written = member.slice(member.indexOf("#") + 1);
    const needsModule = !this.implicitNamespaces || written !== member || !/\w/.test(written);
    const outer = this.spellingOf(needsModule ? module : "");
    const inner = this.spellingOf(needs ? `${written}.${needs}` : written);
    // The words of a package such as `create-hash` are common, and only its whole name is telling.
    const hyphenated = needsModule && module.includes("-") ? /\w+-\w+/.exec(module)?.[0] : undefined;
    // Words are matched in any case, and `sha1` is a far commoner word than `SHA1`.
    const capitals = !needsModule && /^[A-Z\d]+$/.test(written) ? written : undefined;
    const { fragment } = inner.fragment.length > outer.fragment.length ? inner : outer;
    const { anchor } = inner.anchorLength > outer.anchorLength ? inner : outer;
    const trigger = { words: outer.words.concat(inner.words), text: fragment || (hyphenated ?? capitals), pattern };
    if (!this.triggers.get(anchor)?.push(trigger)) this.triggers.set(anchor, [trigger]);
  }

  /** `found` is what `indexWords` found of the vocabulary. */
  admits(found: Set<number>, bytes: Buffer): boolean {
    let failed: RegExp | undefined;
    const holds = ({ words, text, pattern }: Trigger): boolean => {
      if (pattern && pattern === failed) return false;
      if (!words.every((word) => found.has(word)) || (text && !bytes.includes(text))) return false;
      if (!pattern || pattern.test(bytes.toString("latin1"))) return true;
      failed = pattern;
      return false;
    };
    for (const word of found) if (this.triggers.get(word)?.some(holds)) return true;
    return this.triggers.get(undefined)?.some(holds) ?? false;
  }

  private spellingOf(text: string): Spelling {
    const known = this.spellings.get(text);
    if (known) return known;
    const spelling: Spelling = { words: [], anchor: undefined, anchorLength: 0, fragment: "" };
    for (const piece of text.match(/[\w*]+/g) ?? []) {
      const isGlob = piece.includes("*");
      if (isGlob) {
        for (const part of wordsIn(piece)) if (part.length > spelling.fragment.length) spelling.fragment = part;
      }
      const word = isGlob ? /^\w*_/.exec(piece)?.[0] : piece;
      if (!word) continue;
      const hash = this.vocabulary.add(word);
      spelling.words.push(hash);
      if (word.length <= spelling.anchorLength) continue;
      spelling.anchor = hash;
      spelling.anchorLength = word.length;
    }
    this.spellings.set(text, spelling);
    return spelling;
  }
}
