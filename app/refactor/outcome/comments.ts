/** Keeps the line breaks. */
export const withoutComments = (text: string): string =>
  text.replace(/^[ \t]*(\/\/|#(?!include|define)|\*(?=\s|\/|$)|\/\*).*|"""[^]*?"""/gm, (comment) =>
    comment.replace(/[^\n]/g, ""),
  );
