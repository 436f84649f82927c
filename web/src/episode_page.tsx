import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";

import { type Answer, apiUrl, type Parameters, post, useApi } from "./api";
import { ReasonsChart } from "./bars";
import { Download } from "./download";
import { Findings, Headlines } from "./evidence";
import { GradeButtons, gradeOfKey, Grades } from "./grading";
import { useChange } from "./live";
import { Await, Badge, NoSuchPage, Sentence } from "./parts";
import { amend, episodeHref, href, type PageProps, useKeys, useTitle } from "./route";
import type { Explanation, Pair, Variant } from "./types";
import { capitalised, commas, counted, fileName } from "./words";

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

/** The claim as it was asked, so that the page, its files and its watch all count the same thing. */
const questionOf = ({ antecedent, consequent, claim, within }: Parameters): Parameters =>
  claim ? { claim, within } : { antecedent, consequent, within };

export const isAsked = ({ antecedent, consequent, claim }: Parameters): boolean =>
  Boolean(claim || (antecedent && consequent));

export function useExplanation(parameters: Parameters): Answer<Explanation> {
  const shown = String(shownOf(parameters));
  return useApi(isAsked(parameters) ? apiUrl("explain", { ...questionOf(parameters), shown, timeline: "1" }) : "");
}

function Keep({ episode, question }: { episode: Explanation; question: Parameters }): VNode {
  const [note, setNote] = useState("");
  const change = useChange();
  return (
    <div class="actions keep">
      <label>
        Note for the editor{" "}
        <input value={note} maxLength={1000} onInput={(event) => setNote(event.currentTarget.value)} />
      </label>
      <Download url={apiUrl("claim.html", { ...question, note })} name={fileName(episode.sentence, "claim.html")}>
        Editor's page
      </Download>
      <button
        onClick={() => change(post("watches", question), "The claim is now under Watched.", "The claim is not watched")}
      >
        Watch this claim
      </button>
    </div>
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
    <Download url={apiUrl("evidence.csv", questionOf(parameters))} name={fileName(episode.sentence, "evidence.csv")}>
      CSV
    </Download>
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
      <Keep episode={episode} question={questionOf(parameters)} />
      <Headlines
        episode={episode}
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
  if (!isAsked(parameters)) return <NoSuchPage />;
  return (
    <Await answer={answer}>{(episode) => <Episode episode={episode} study={study} parameters={parameters} />}</Await>
  );
}
