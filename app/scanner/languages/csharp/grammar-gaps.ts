// The grammar fails on some valid C#, and can then lose the rest of a class. Each such form is respelled for it, at the
// same length. Names and strings are still read from the source.

/** A variable that is called `async`. */
const ASYNC_AS_NAME = /\basync(?=\s{0,200}[)?,;&|=])/g;
/** `*cursor++ = value`, at the start of a statement. */
const WRITE_THROUGH_POINTER = /^([ \t]{0,200})\*(\w{1,80})\+\+(?= ?=)/gm;

export const withoutGrammarGaps = (source: string): string =>
  source.replace(ASYNC_AS_NAME, "ASYNC").replace(WRITE_THROUGH_POINTER, "$1 $2  ");
