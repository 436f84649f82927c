import type { ComponentChildren, VNode } from "preact";

import { Badge, FollowUp, Sentence } from "./parts";
import { Sparkline } from "./timelines";
import type { Finding, Row } from "./types";
import { commas, counted } from "./words";

interface Props {
  rows: Row[];
  showsSupport?: boolean;
  link: (row: Row) => string;
  tools?: (row: Row) => ComponentChildren;
  onKey?: (row: Row, event: KeyboardEvent) => void;
}

const halvesWords: Record<Finding["halves"], string> = {
  both: "Holds in both halves of the archive",
  "first only": "Holds only in the archive's first half",
  "second only": "Holds only in the archive's second half",
  "neither alone": "Neither half of the archive shows it alone",
  "cannot tell": "Too few trials to compare the archive's halves",
};

function FindingFacts({ row }: { row: Row }): VNode | null {
  if (!row.halves) return null;
  return (
    <>
      <p class="facts">
        {row.effect && (
          <span>
            {row.effect.toFixed(1)} times as often as usual ({row.effect_low?.toFixed(1)} to{" "}
            {row.effect_high?.toFixed(1)})
          </span>
        )}
        <span>{halvesWords[row.halves]}</span>
        {row.common_cause && <span>Both may follow when {row.common_cause}</span>}
      </p>
      {row.variants ? (
        <details class="quiet">
          <summary>{counted(row.variants, "variant")}</summary>
          {row.other_wordings}
        </details>
      ) : null}
    </>
  );
}

export function EpisodeList({ rows, showsSupport, link, tools, onKey }: Props): VNode {
  return (
    <ol class="episodes">
      {rows.map((row) => (
        <li key={`${row.antecedent}\n${row.consequent}`} onKeyDown={(event) => onKey?.(row, event)}>
          <span class="rank">{row.rank}</span>
          <div>
            <a class="sentence" href={link(row)}>
              <Sentence claim={row} />
            </a>
            <p class="facts">
              <Badge verdict={row.verdict} />
              {row.expected !== null && <span>Chance would give {row.expected.toFixed(1)}</span>}
              {showsSupport && <span>Support {commas(row.support)}</span>}
              <FollowUp claim={row} />
            </p>
            <FindingFacts row={row} />
          </div>
          <div class="side">
            <Sparkline row={row} />
            {tools?.(row)}
          </div>
        </li>
      ))}
    </ol>
  );
}
