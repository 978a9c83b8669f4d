// Flow's annotations are close enough to TypeScript's for that grammar, once a few are respelled at the same length.

const HEAD_LENGTH = 2000;
const MARK = /@flow\b|^import type \{/m;
/** The `?` of a nullable type, and the bars of an exact one. */
const FLOW_ONLY = /(?<=[:<|,] ?)\?(?=[\w{(])|(?<=\{)\||\|(?=\})/g;

export const flowGrammar = (path: string, bytes: Buffer): "tsx" | undefined =>
  /\.jsx?$/.test(path) && MARK.test(bytes.toString("latin1", 0, HEAD_LENGTH)) ? "tsx" : undefined;

export const withoutFlowSyntax = (source: string): string =>
  source.slice(0, HEAD_LENGTH).includes("@flow") ? source.replace(FLOW_ONLY, " ") : source;
