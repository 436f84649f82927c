// An episode's verdict, charts and headlines, as both the explorer and the report show them.
import type { ComponentChildren, VNode } from "preact";

import { LagChart, LuckChart } from "./bars";
import { Badge, FollowUp, Headline, Reported } from "./parts";
import { Timeline } from "./timelines";
import type { Explanation, Study, Trial } from "./types";
import { commas, lagWords, timeWords } from "./words";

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
        {episode.trials > 0 && <LuckChart episode={episode} />}
        {episode.lags.length > 0 && <LagChart episode={episode} study={study} />}
      </div>
    </>
  );
}

const sample = (shown: number, all: number): string =>
  shown < all ? `${commas(shown)} of ${commas(all)}` : commas(all);

/** The second event of a trial, if it came. */
function Sequel({ episode, trial }: { episode: Explanation; trial: Trial }): VNode | null {
  const { consequent_time: time, consequent_posts: posts = [], lag } = trial;
  if (time === null || lag === null) return null;
  return (
    <Reported class="second" time={time} posts={posts} words={episode.consequent_words} note={lagWords(episode, lag)} />
  );
}

export function Headlines({
  episode,
  tools,
  more,
}: {
  episode: Explanation;
  tools?: ComponentChildren;
  more?: VNode;
}): VNode {
  const { antecedent_words: first, unjudged_times: unjudged } = episode;
  const shown = episode.trial_list.filter((trial) => trial.antecedent_posts);
  const hits = shown.filter(({ outcome }) => outcome === "hit");
  const misses = shown.filter(({ outcome }) => outcome === "miss");
  return (
    <section>
      <div class="heading">
        <h3>
          Times it held <small>{sample(hits.length, episode.hits)}</small>
        </h3>
        {tools}
      </div>
      {episode.hits === 0 && <p class="quiet">It never held.</p>}
      <ol class="evidence hits">
        {hits.map((one) => (
          <li>
            <Reported class="first" time={one.antecedent_time} posts={one.antecedent_posts ?? []} words={first} />
            <Sequel episode={episode} trial={one} />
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
            {misses.map((one) => (
              <li>
                <Reported class="missed" time={one.antecedent_time} posts={one.antecedent_posts ?? []} words={first} />
                <Sequel episode={episode} trial={one} />
                {Boolean(one.nearest_posts?.length) && (
                  <details class="quiet">
                    <summary>The nearest headlines</summary>
                    {one.nearest_posts?.map((post) => (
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
