// An episode's verdict, charts and headlines, as both the explorer and the report show them.
import type { ComponentChildren, VNode } from "preact";

import { LagChart, LuckChart } from "./bars";
import { Badge, FollowUp, Headline, Reported } from "./parts";
import { Timeline } from "./timelines";
import type { Explanation, Study } from "./types";
import { commas, counted, timeWords } from "./words";

interface Props {
  episode: Explanation;
  study: Study;
}

export function Findings({ episode, study }: Props): VNode {
  const { short, counts, effect, named_beforehand: named, found_by_searching: searched } = episode.verdict_parts;
  return (
    <>
      <div class="verdict">
        <p class="facts">
          <Badge verdict={short} /> {named && short === "luck" && <span>unless it was named beforehand</span>}
          <FollowUp claim={episode} />
        </p>
        <p>
          <strong>{counts}</strong> {effect} {named} {searched}
        </p>
        {episode.edits.map(({ number, words }) => (
          <p class="quiet">
            Edit {number}: {words}
          </p>
        ))}
      </div>
      <Timeline episode={episode} study={study} />
      <div class="pair">
        {episode.trials > 0 && <LuckChart episode={episode} study={study} />}
        {episode.hits > 0 && <LagChart episode={episode} study={study} />}
      </div>
    </>
  );
}

const sample = (shown: number, all: number): string =>
  shown < all ? `${commas(shown)} of ${commas(all)}` : commas(all);

export function Headlines({ episode, study, tools, more }: Props & { tools?: ComponentChildren; more?: VNode }): VNode {
  const { antecedent_words: first, consequent_words: second, unjudged_times: unjudged } = episode;
  const shown = episode.trial_list.filter((trial) => trial.antecedent_posts);
  const hits = shown.filter(({ outcome }) => outcome === "hit");
  const misses = shown.filter(({ outcome }) => outcome === "miss");
  return (
    <section>
      <div class="heading">
        <h3>
          Times it followed <small>{sample(hits.length, episode.hits)}</small>
        </h3>
        {tools}
      </div>
      {episode.hits === 0 && <p class="quiet">It never followed within {study.window}.</p>}
      <ol class="evidence hits">
        {hits.map((one) => (
          <li>
            <Reported class="first" time={one.antecedent_time} posts={one.antecedent_posts ?? []} words={first} />
            {one.consequent_time !== null && (
              <Reported
                class="second"
                time={one.consequent_time}
                posts={one.consequent_posts ?? []}
                words={second}
                note={`${episode.lags.find(({ lag }) => lag === one.lag)?.words ?? counted(one.lag ?? 0, "tick")} later`}
              />
            )}
          </li>
        ))}
      </ol>
      {hits.length < episode.hits && more}
      {misses.length > 0 && (
        <>
          <div class="heading">
            <h3>
              Times it did not <small>{sample(misses.length, episode.trials - episode.hits)}</small>
            </h3>
          </div>
          <ol class="evidence misses">
            {misses.map(({ antecedent_time: time, antecedent_posts: posts = [], nearest_posts: nearest = [] }) => (
              <li>
                <Reported class="missed" time={time} posts={posts} words={first} />
                {nearest.length > 0 && (
                  <details class="quiet">
                    <summary>The nearest headlines</summary>
                    {nearest.map((post) => (
                      <Headline post={post} />
                    ))}
                  </details>
                )}
              </li>
            ))}
          </ol>
          {misses.length < episode.trials - episode.hits && more}
        </>
      )}
      {unjudged.length > 0 && (
        <p class="quiet">
          Not judged, since the archive ends or breaks off soon after: {unjudged.slice(0, 5).map(timeWords).join("; ")}
          {unjudged.length > 5 && " and more"}.
        </p>
      )}
    </section>
  );
}
