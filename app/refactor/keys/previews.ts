import { onwardFrom } from "./comparisons";
import type { Value } from "./flow/graph";
import type { Program } from "./flow/program";
import { conversionOf } from "./limits";
import { messageWith } from "./messages";

const MAX_TEXTS = 20;
const PRINTS = /^(f?[pP]rint(f|ln)?|WriteLine|MarkupLine|echo|log|info|debug|warn(ing)?|Info\w?|Debug\w?)$/;

/** Whether a value is only printed, as the start of a signature is in `print(text[:40] + "...")`. Any length will do there. */
export function isPreview(program: Program, start: Value | undefined): boolean {
  const texts = new Set(start ? [start] : []);
  let isPrinted = false;
  for (const text of texts) {
    if (texts.size > MAX_TEXTS) return false;
    for (const holder of onwardFrom(program, text)) {
      const { feeds, usedIn, callable, declaration, node } = holder.value;
      const message = messageWith(program, holder.value);
      if (callable?.result === holder.value || declaration?.reach === "member" || holder.path.length > 0) return false;
      if (message) texts.add(message);
      else if (feeds?.args && PRINTS.test(feeds.name)) isPrinted = true;
      else if (feeds ? conversionOf(program, holder).length === 0 : usedIn && node.type !== "assignment") return false;
    }
  }
  return isPrinted;
}

/** The length in `text.length > 40 ? text.slice(0, 40) + "..." : text`, where that is only printed. */
export function onlyShortensPreview(program: Program, { usedIn }: Value): boolean {
  const choice = usedIn?.parent;
  return /^(conditional|ternary)_expression$/.test(choice?.type ?? "") && isPreview(program, program.valueOf(choice));
}
