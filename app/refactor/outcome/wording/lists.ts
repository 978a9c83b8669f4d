/** "a, b and c", or "a, b and 3 more". */
export function listOf(items: string[], shown: number): string {
  const all = items.length > shown + 1 ? [...items.slice(0, shown), `${items.length - shown} more`] : items;
  return [all.slice(0, -1).join(", "), ...all.slice(-1)].filter(Boolean).join(" and ");
}
