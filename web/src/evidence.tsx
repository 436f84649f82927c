// An episode's verdict, charts and headlines, as both the explorer and the report show them.
import type { ComponentChildren, VNode } from "preact";

import { LagChart, LuckChart } from "./bars";
import { Badge, FollowUp, Reported } from "./parts";
import { Timeline } from "./timelines";
import type { Explanation, Study } from "./types";
import { commas, counted, timeWords } from "./words";

interface Props {
  episode: Explanation;
  study: Study;
}

export function Findings({ episode, study }: Props): VNode {
  const { short, counts, named_beforehand: named, found_by_searching: searched } = episode.verdict_parts;
  return (
    <>
      <div class="verdict">
        <p class="facts">
          <Badge verdict={short} /> {named && short === "luck" && <span>unless it was named beforehand</span>}
          <FollowUp claim={episode} />
        </p>
        <p>
          <strong>{counts}</strong> {named} {searched}
        </p>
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
  const { occurrences, antecedent_words: first, consequent_words: second, unjudged_times: unjudged } = episode;
  const misses = episode.misses.flatMap(({ antecedent_time: time, antecedent_posts: posts }) =>
    posts
      ? [
          <li>
            <Reported class="missed" time={time} posts={posts} words={first} />
          </li>,
        ]
      : [],
  );
  return (
    <section>
      <div class="heading">
        <h3>
          Times it followed <small>{sample(occurrences.length, episode.support)}</small>
        </h3>
        {tools}
      </div>
      {episode.support === 0 && <p class="quiet">It never followed within {study.window}.</p>}
      {episode.support !== episode.hits && (
        <p class="quiet">
          The odds count {counted(episode.hits, "hit")}: they pass over a first event that comes within {study.window}{" "}
          of one already counted, or just before the archive ends or breaks off.
        </p>
      )}
      <ol class="evidence hits">
        {occurrences.map((one) => (
          <li>
            <Reported class="first" time={one.antecedent_time} posts={one.antecedent_posts} words={first} />
            <Reported
              class="second"
              time={one.consequent_time}
              posts={one.consequent_posts}
              words={second}
              note={`${episode.lags.find(({ lag }) => lag === one.lag)?.words ?? counted(one.lag, "tick")} later`}
            />
          </li>
        ))}
      </ol>
      {occurrences.length < episode.support && more}
      {misses.length > 0 && (
        <>
          <div class="heading">
            <h3>
              Times it did not <small>{sample(misses.length, episode.trials - episode.hits)}</small>
            </h3>
          </div>
          <ol class="evidence misses">{misses}</ol>
          {misses.length < episode.misses.length && more}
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
