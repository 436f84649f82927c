import type { VNode } from "preact";

import { About, Introduction, NoEpisodes } from "./about";
import { EpisodeList } from "./episode_list";
import { Findings, Headlines } from "./evidence";
import { Notice, Sentence } from "./parts";
import { useTitle } from "./route";
import type { Explanation, ReportData, Study } from "./types";
import { capitalised, periodWords } from "./words";

function Pages({ kind, episodes, study }: { kind: string; episodes: Explanation[]; study: Study }): VNode {
  return (
    <>
      {episodes.map((episode, i) => (
        <article id={`${kind}-${i + 1}`}>
          <p class="kicker">
            {capitalised(kind)} {i + 1}
          </p>
          <h2 class="claim">
            <Sentence claim={episode} />
          </h2>
          <Findings episode={episode} study={study} />
          <Headlines episode={episode} />
        </article>
      ))}
    </>
  );
}

export function Report({ study, rows, episodes, links, link_episodes: linkEpisodes }: ReportData): VNode {
  const findings = study.counts.links + study.counts.follow_ups;
  useTitle(`Report, ${periodWords(study)}`);
  return (
    <>
      <header class="masthead">
        <span class="brand">Portent</span>
        <nav>
          <a href="#top">Patterns</a>
          {links.length > 0 && <a href="#findings">Findings</a>}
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
        {links.length > 0 && (
          <article id="findings">
            <h2>What beats luck</h2>
            <p class="quiet">
              {study.luck_summary} {links.length < findings && `These are the first ${links.length}.`}
            </p>
            <EpisodeList rows={links} link={(row) => `#finding-${row.rank}`} />
          </article>
        )}
        <Pages kind="pattern" episodes={episodes} study={study} />
        <Pages kind="finding" episodes={linkEpisodes} study={study} />
        <article id="method">
          <About study={study} />
        </article>
      </main>
    </>
  );
}
