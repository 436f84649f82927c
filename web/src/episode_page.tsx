import type { VNode } from "preact";
import { useContext } from "preact/hooks";

import { type Answer, apiUrl, type Parameters, useApi } from "./api";
import { ReasonsChart } from "./bars";
import { Findings, Headlines } from "./evidence";
import { GradeButtons, gradeOfKey, Grades } from "./grading";
import { Await, Badge, NoSuchPage, Sentence } from "./parts";
import { amend, episodeHref, href, type PageProps, useKeys, useTitle } from "./route";
import type { Explanation, Pair, Variant } from "./types";
import { capitalised, commas, counted } from "./words";

function VariantRow({ variant }: { variant: Variant }): VNode {
  const { antecedent, consequent, hits, trials, verdict } = variant;
  return (
    <li>
      <a href={episodeHref({ antecedent: antecedent.event, consequent: consequent.event })}>
        After <span class="antecedent">{antecedent.words}</span>, <span class="consequent">{consequent.words}</span>
      </a>
      <span class="facts">
        {verdict === "beats luck" && <Badge verdict={verdict} />} {commas(hits)} of {commas(trials)}
      </span>
    </li>
  );
}

function Variants({ antecedent, consequent }: Pair): VNode {
  const answer = useApi<Record<string, Variant[]>>(apiUrl("variants", { antecedent, consequent }));
  return (
    <Await answer={answer}>
      {(kinds) =>
        Object.entries(kinds).map(([kind, variants]) => (
          <section class="variants">
            <div class="heading">
              <h3>{capitalised(kind)} variants</h3>
            </div>
            {variants.length === 0 && <p class="quiet">Neither event has a {kind} one that recurs.</p>}
            <ul>
              {variants.map((variant) => (
                <VariantRow variant={variant} />
              ))}
            </ul>
          </section>
        ))
      }
    </Await>
  );
}

const shownOf = (parameters: Parameters): number => Number(parameters.shown ?? 10);

export function useExplanation(parameters: Parameters): Answer<Explanation> {
  const { antecedent, consequent, claim, within } = parameters;
  const shown = String(shownOf(parameters));
  return useApi(
    antecedent && consequent ? apiUrl("explain", { antecedent, consequent, claim, within, shown, timeline: "1" }) : "",
  );
}

export function Episode({ episode, study, parameters }: PageProps & { episode: Explanation }): VNode {
  const { antecedent, consequent } = episode;
  const grading = useContext(Grades);
  useTitle(episode.sentence);
  useKeys((key) => {
    const grade = gradeOfKey(key);
    if (grade !== undefined) grading?.set(episode, grade);
    return grade !== undefined;
  });
  const download = (
    <a
      class="tool"
      href={apiUrl("evidence.csv", { antecedent, consequent, claim: parameters.claim, within: parameters.within })}
      download="evidence.csv"
    >
      CSV
    </a>
  );
  return (
    <article>
      <h1 class="claim">
        <Sentence claim={episode} linked />
      </h1>
      <div class="actions">
        <span>Your grade</span>
        <GradeButtons pair={episode} />
        <span class="keys">0 is senseless; 4, you would pass it on</span>
        <a href={href("claim", { antecedent: consequent, consequent: antecedent })}>Test the reverse</a>
      </div>
      {episode.wider.map(({ side, event, words, occurrences }) => (
        <p class="quiet">
          “{capitalised(episode[`${side}_words`])}” counts only that wording. You may mean{" "}
          <a href={href("claim", { antecedent, consequent, [side]: event })}>{words}</a>, which happened{" "}
          {counted(occurrences, "time")}.
        </p>
      ))}
      <Findings episode={episode} study={study} />
      <Headlines
        episode={episode}
        study={study}
        tools={download}
        more={
          <button class="more" onClick={() => amend({ shown: String(5 * shownOf(parameters)) })}>
            Show more
          </button>
        }
      />
      <div class="pair">
        <ReasonsChart episode={episode} />
        <Variants antecedent={antecedent} consequent={consequent} />
      </div>
    </article>
  );
}

export function EpisodePage({ parameters, study }: PageProps): VNode {
  const answer = useExplanation(parameters);
  if (!parameters.antecedent || !parameters.consequent) return <NoSuchPage />;
  return (
    <Await answer={answer}>{(episode) => <Episode episode={episode} study={study} parameters={parameters} />}</Await>
  );
}
