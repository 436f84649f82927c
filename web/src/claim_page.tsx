import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { Combobox } from "./combobox";
import { Episode, useExplanation } from "./episode_page";
import { Await } from "./parts";
import { amend, type PageProps, useTitle } from "./route";
import type { Study } from "./types";
import { counted, distinctWords } from "./words";

function EventField(props: { side: string; label: string; event?: string; words?: string }): VNode {
  const [typed, setTyped] = useState("");
  return (
    <Combobox
      id={props.side}
      label={props.label}
      placeholder="A few words, or subject|verb|object"
      text={props.event ? (props.words ?? (typed || props.event)) : typed}
      onText={(text) => {
        setTyped(text);
        amend({ [props.side]: undefined });
      }}
      choices={({ events, guessed }) =>
        events.map(({ event, words, occurrences }) => ({
          label: distinctWords({ event, words }, events),
          detail: `${guessed ? "similar, " : ""}${counted(occurrences, "time")}`,
          choose: () => {
            setTyped(words);
            amend({ [props.side]: event });
          },
        }))
      }
      mustChoose
    />
  );
}

function Instructions({ study }: { study: Study }): VNode {
  useTitle("Test a claim");
  return (
    <p class="quiet">
      Choose both events from the lists. You get the times that the second followed within {study.window}, the times it
      did not, and the odds. The lists hold events that recur; write a rarer one in full, like a short headline.
    </p>
  );
}

export function ClaimPage({ parameters, study }: PageProps): VNode {
  const { antecedent, consequent } = parameters;
  const complete = Boolean(antecedent && consequent);
  const answer = useExplanation(parameters);
  const wordsFor = (event?: string): string | undefined => {
    const side = (["antecedent", "consequent"] as const).find((name) => answer.data?.[name] === event);
    return side && answer.data?.[`${side}_words`];
  };
  return (
    <>
      <header class="introduction">
        <h1>Test a claim</h1>
        <p class="standfirst">
          “Every time this happens, that follows.” Does it, and more often than luck would have it?
        </p>
      </header>
      <div class="pair fields">
        <EventField side="antecedent" label="Whenever" event={antecedent} words={wordsFor(antecedent)} />
        <EventField side="consequent" label="Soon after" event={consequent} words={wordsFor(consequent)} />
      </div>
      {complete ? (
        <Await answer={answer}>
          {(episode) => <Episode episode={episode} study={study} parameters={parameters} />}
        </Await>
      ) : (
        <Instructions study={study} />
      )}
    </>
  );
}
