import type { VNode } from "preact";

import { About, Introduction, NoEpisodes } from "./about";
import { EpisodeList } from "./episode_list";
import { Findings, Headlines } from "./evidence";
import { Notice, Sentence } from "./parts";
import { useTitle } from "./route";
import type { ReportData } from "./types";
import { periodWords } from "./words";

export function Report({ study, rows, episodes }: ReportData): VNode {
  useTitle(`Report, ${periodWords(study)}`);
  return (
    <>
      <header class="masthead">
        <span class="brand">Portent</span>
        <nav>
          <a href="#top">Patterns</a>
          <a href="#method">Method</a>
        </nav>
        <button onClick={() => print()}>Print</button>
      </header>
      <main class="report">
        <Introduction study={study} />
        {rows.length === 0 && (
          <Notice title="No patterns">
            <NoEpisodes />
          </Notice>
        )}
        <EpisodeList rows={rows} link={(row) => `#pattern-${row.rank}`} />
        {episodes.map((episode, i) => (
          <article id={`pattern-${i + 1}`}>
            <p class="kicker">Pattern {i + 1}</p>
            <h2 class="claim">
              <Sentence claim={episode} />
            </h2>
            <Findings episode={episode} study={study} />
            <Headlines episode={episode} study={study} />
          </article>
        ))}
        <article id="method">
          <About study={study} />
        </article>
      </main>
    </>
  );
}
