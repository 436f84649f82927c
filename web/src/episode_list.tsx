import type { ComponentChildren, VNode } from "preact";

import { Badge, FollowUp, Sentence } from "./parts";
import { Sparkline } from "./timelines";
import type { Row } from "./types";

interface Props {
  rows: Row[];
  link: (row: Row) => string;
  tools?: (row: Row) => ComponentChildren;
  onKey?: (row: Row, event: KeyboardEvent) => void;
}

export function EpisodeList({ rows, link, tools, onKey }: Props): VNode {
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
              <FollowUp claim={row} />
            </p>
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
