import { Link } from "@remix-run/react";
import clsx from "clsx";
import { scaleBand, scaleThreshold } from "d3-scale";
import { useId, useState } from "react";
import { useQueryLink } from "~/components/ui/use-query-link";
import type { Heatmap, Rating, Tile } from "~/contracts/risk";
import { formatCount, plural } from "~/contracts/wording";
import { isSameTile } from "~/planning/heatmap";
import { bandOf, BANDS, SCALE, scoreOf } from "~/planning/rating";

// Positions are percentages, so the grid follows its container.
const x = scaleBand(SCALE, [0, 100]).paddingInner(0.05);
const y = scaleBand(SCALE.toReversed(), [0, 100]).paddingInner(0.06);

export const colourOfScore = scaleThreshold<number, string>(
  BANDS.slice(1).map((band) => band.from),
  [
    "bg-success-soft text-ink",
    "bg-warning-soft text-ink",
    "bg-alert/25 text-ink",
    "bg-danger/40 text-ink",
    "bg-danger text-on-accent",
  ],
);

export const tileParameter = ({ likelihood, impact }: Rating): string => `${likelihood}x${impact}`;

export function describeTile(rating: Rating): string {
  const score = scoreOf(rating);
  return `Likelihood ${rating.likelihood} × impact ${rating.impact} = ${score}, ${bandOf(score).name}`;
}

export interface HeatmapProps {
  heatmap: Heatmap;
  /** What the view groups risks by. */
  unit: string;
}

function Cell({ rating, tile, heatmap, unit }: HeatmapProps & { rating: Rating; tile: Tile | undefined }) {
  const link = useQueryLink();
  const tooltipId = useId();
  const [isDismissed, setDismissed] = useState(false);
  const isSelected = heatmap.tile !== null && isSameTile(heatmap.tile, rating);
  const colour = colourOfScore(scoreOf(rating));
  const box = {
    left: `${x(rating.impact)}%`,
    top: `${y(rating.likelihood)}%`,
    width: `${x.bandwidth()}%`,
    height: `${y.bandwidth()}%`,
  };
  if (!tile)
    return (
      <div
        title={`${describeTile(rating)}: no risks`}
        style={box}
        className={clsx("absolute rounded-md border border-ink/30 opacity-15", colour)}
      />
    );

  const { total, largest } = tile.breakdown;
  const groups = plural(total, unit);
  return (
    <div style={box} className="group absolute" onPointerLeave={() => setDismissed(false)}>
      <Link
        to={link({ tile: isSelected ? null : tileParameter(rating) })}
        preventScrollReset
        aria-current={isSelected}
        aria-describedby={tooltipId}
        onKeyDown={(event) => setDismissed(event.key === "Escape")}
        onBlur={() => setDismissed(false)}
        className={clsx(
          "flex size-full flex-col items-center justify-center rounded-md border border-ink/20",
          colour,
          isSelected && "ring-2 ring-ink ring-offset-1 ring-offset-surface",
        )}
      >
        <span className="text-base font-semibold tabular-nums">{formatCount(tile.count)}</span>
        <span className="sr-only">{tile.count === 1 ? "risk," : "risks,"}</span>
        <span className="max-w-full truncate px-1 text-xs max-sm:sr-only print:hidden">{groups}</span>
        <span className="sr-only">{`at likelihood ${rating.likelihood}, impact ${rating.impact}`}</span>
      </Link>
      <div
        id={tooltipId}
        role="tooltip"
        className={clsx(
          "pointer-events-none absolute bottom-full z-20 mb-1 hidden w-max max-w-48 rounded-md border bg-surface px-2.5 py-1.5 text-xs shadow-lg wrap-anywhere sm:max-w-64",
          rating.impact > 2 ? "right-0" : "left-0",
          !isDismissed && "group-hover:block group-has-focus-visible:block",
        )}
      >
        <p className="font-semibold">{describeTile(rating)}</p>
        <p className="text-muted">{largest.map(({ label, risks }) => `${label} (${formatCount(risks)})`).join(", ")}</p>
      </div>
    </div>
  );
}

export function HeatmapGrid({ heatmap, unit }: HeatmapProps) {
  const ratings = y.domain().flatMap((likelihood) => SCALE.map((impact) => ({ likelihood, impact })));
  return (
    <div className="grid grid-cols-[auto_auto_minmax(0,1fr)] gap-x-2 gap-y-1 text-xs">
      <p className="rotate-180 text-center text-muted [writing-mode:vertical-rl]">Likelihood</p>
      <div aria-hidden className="grid items-center text-muted">
        {y.domain().map((level) => (
          <span key={level}>{level}</span>
        ))}
      </div>
      <div role="group" aria-label="Risks by likelihood and impact" className="relative aspect-[5/4] sm:aspect-[5/3.4]">
        {ratings.map((rating) => (
          <Cell
            key={tileParameter(rating)}
            rating={rating}
            tile={heatmap.tiles.find((tile) => isSameTile(tile, rating))}
            heatmap={heatmap}
            unit={unit}
          />
        ))}
      </div>
      <div aria-hidden className="col-start-3 grid grid-cols-5 text-center text-muted">
        {SCALE.map((level) => (
          <span key={level}>{level}</span>
        ))}
      </div>
      <p className="col-start-3 text-center text-muted">Impact</p>
      <ul aria-label="Legend" className="col-span-3 mt-2 flex flex-wrap justify-center gap-x-3 gap-y-1">
        {BANDS.map(({ name, from, to }) => (
          <li key={name} className="flex items-center gap-1.5">
            <span className={clsx("size-3 rounded-sm border", colourOfScore(from))} />
            {`${name} (${from}–${to})`}
          </li>
        ))}
      </ul>
    </div>
  );
}
