import type { VNode } from "preact";

import type { Study } from "./types";
import { archiveWords, counted, findingWords, periodWords } from "./words";

const mostInputs = 30;

export function Introduction({ study }: { study: Study }): VNode {
  return (
    <header class="introduction">
      <h1>
        Whenever <span class="antecedent">this</span> happens, <span class="consequent">that</span> follows
      </h1>
      <p class="standfirst">
        {archiveWords(study)}, {periodWords(study)}. {findingWords(study)}
      </p>
    </header>
  );
}

/** How to read the figures, and how to make them again. */
export function About({ study }: { study: Study }): VNode {
  return (
    <section class="about">
      <h2>How to read this</h2>
      <p>
        Each time the first event occurs is a trial, unless it falls within {study.window} of the trial before. A trial
        is a <strong>hit</strong> if the second event follows within {study.window}, and otherwise a{" "}
        <strong>miss</strong>. Luck is what any such period would give, allowing for weekdays, for the time of the
        month, quarter and year, and for spells in which the second event is common.
      </p>
      <p>
        A search through many pairs turns up striking ones by chance alone. A pattern <strong>beats luck</strong> if it
        stands out even so, and its events come in this order more than in the other: at most one in twenty of those
        should be a fluke (q ≤ 0.05). That shows a link in timing, never a cause. A program reads the events, and it
        makes mistakes: check the headlines before you quote a pattern.
      </p>
      <h2>How to reproduce it</h2>
      <pre>{study.command}</pre>
      <p>
        Made with Portent {study.portent_version}.{" "}
        {study.retrained && "The order is adjusted to the grades in the study's grades.sqlite. "}
        {study.counts.skipped > 0 &&
          `${counted(study.counts.skipped, "row")} could not be read; study.json lists them.`}
      </p>
      {study.notices.map((notice) => (
        <p>{notice}</p>
      ))}
      <ul>
        {study.inputs.slice(0, mostInputs).map(({ name, rows, skipped }) => (
          <li>
            <code>{name}</code>: {counted(rows, "row")}
            {skipped.length > 0 && (
              <ul class="quiet">
                {skipped.map(({ where, reason }) => (
                  <li>
                    Skipped {where}: {reason}
                  </li>
                ))}
              </ul>
            )}
          </li>
        ))}
        {study.inputs.length > mostInputs && (
          <li>And {counted(study.inputs.length - mostInputs, "more file")}, which study.json lists.</li>
        )}
      </ul>
    </section>
  );
}

export function NoEpisodes(): VNode {
  return (
    <p>
      No two events recur together often enough. Study a longer archive, or run again with a lower{" "}
      <code>--min-sup</code> or a longer <code>--max-interval</code>.
    </p>
  );
}
