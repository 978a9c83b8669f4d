import { CircleCheck, CircleX } from "lucide-react";
import { Card } from "~/components/ui/card";
import type { Checklist } from "~/contracts/refactor";

export function ReviewChecklist({ checklist }: { checklist?: Checklist }) {
  return (
    <Card title="Code Review Checklist">
      {!checklist && <p className="text-muted">It is computed from the patch, once there is a plan.</p>}
      <ul className="space-y-1.5">
        {Object.entries(checklist ?? {}).map(([name, { present, evidence, scope }]) => (
          <li key={name} className="flex gap-2">
            {present ? (
              <CircleCheck role="img" aria-label="Holds" className="mt-0.5 size-4 shrink-0 text-success" />
            ) : (
              <CircleX role="img" aria-label="Does not hold" className="mt-0.5 size-4 shrink-0 text-danger" />
            )}
            {evidence.length === 0 ? (
              <span>
                {name}
                {scope && <span className="block text-xs text-muted">{scope}</span>}
              </span>
            ) : (
              <details className="min-w-0">
                <summary>{name}</summary>
                {evidence.map((line, index) => (
                  <code key={index} className="mt-1 block text-xs text-muted wrap-anywhere">
                    {line}
                  </code>
                ))}
              </details>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
