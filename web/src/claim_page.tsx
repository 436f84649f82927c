import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Parameters } from "./api";
import { Combobox } from "./combobox";
import { Episode, isAsked, useExplanation } from "./episode_page";
import { Await, Form } from "./parts";
import { href, type PageProps, useTitle, visit } from "./route";
import type { Explanation, Pair, Study } from "./types";
import { counted, distinctWords } from "./words";

/** What a field holds: the user's words, or the words and the name of a chosen event. */
interface Draft {
  text: string;
  event?: string;
}

function EventField(props: { side: keyof Pair; label: string; draft: Draft; onDraft: (draft: Draft) => void }): VNode {
  return (
    <Combobox
      id={props.side}
      label={props.label}
      placeholder="A few words, or subject|verb|object"
      text={props.draft.text}
      onText={(text) => props.onDraft({ text })}
      choices={({ events, guessed }) =>
        events.map(({ event, words, occurrences }) => ({
          label: distinctWords({ event, words }, events),
          detail: `${guessed ? "similar, " : ""}${counted(occurrences, "time")}`,
          choose: () => props.onDraft({ text: words, event }),
        }))
      }
    />
  );
}

function TwoEvents({ parameters, episode }: { parameters: Parameters; episode?: Explanation }): VNode {
  const [drafts, setDrafts] = useState<Partial<Record<keyof Pair, Draft>>>({});
  useLayoutEffect(() => setDrafts({}), [parameters.antecedent, parameters.consequent]);
  const draftOf = (side: keyof Pair): Draft => {
    const event = parameters[side] ?? "";
    return drafts[side] ?? { event, text: episode?.[side] === event ? episode[`${side}_words`] : event };
  };
  const asked = (side: keyof Pair): string => draftOf(side).event ?? draftOf(side).text.trim();
  const field = (side: keyof Pair, label: string): VNode => (
    <EventField
      side={side}
      label={label}
      draft={draftOf(side)}
      onDraft={(draft) => setDrafts({ ...drafts, [side]: draft })}
    />
  );
  return (
    <Form
      class="fields"
      onSubmit={() => visit({ antecedent: asked("antecedent"), consequent: asked("consequent"), shown: undefined })}
    >
      {field("antecedent", "Whenever")}
      {field("consequent", "Soon after")}
      <button disabled={!asked("antecedent") || !asked("consequent")}>Test</button>
    </Form>
  );
}

function WholeClaim({ claim = "" }: { claim?: string }): VNode {
  const [text, setText] = useState(claim);
  useLayoutEffect(() => setText(claim), [claim]);
  return (
    <Form class="fields" onSubmit={() => visit({ claim: text.trim(), shown: undefined })}>
      <div class="combobox">
        <label for="claim">Your claim</label>
        <input
          id="claim"
          required
          maxLength={600}
          placeholder="Stocks fall after the Fed raises rates"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </div>
      <button>Test</button>
    </Form>
  );
}

function Instructions({ study }: { study: Study }): VNode {
  useTitle("Test a claim");
  return (
    <p class="quiet">
      Write each event like a short headline. You get the times that the second followed, the times it did not, and the
      odds. The window is {study.window}, unless you name another, such as “the next day” or “within a month”.
    </p>
  );
}

function Reading({ episode }: { episode: Explanation }): VNode {
  return (
    <section class="reading">
      <h3>How it was read</h3>
      {episode.reading.map((line) => (
        <p>{line}</p>
      ))}
    </section>
  );
}

export function ClaimPage({ parameters, study }: PageProps): VNode {
  const answer = useExplanation(parameters);
  const isApart = !parameters.claim && Boolean(parameters.apart ?? parameters.antecedent ?? parameters.consequent);
  return (
    <>
      <header class="introduction">
        <h1>Test a claim</h1>
        <p class="standfirst">
          “Every time this happens, that follows.” Does it, and more often than luck would have it?
        </p>
      </header>
      {isApart ? <TwoEvents parameters={parameters} episode={answer.data} /> : <WholeClaim claim={parameters.claim} />}
      <p class="quiet">
        <a href={href("claim", isApart ? {} : { apart: "1" })}>
          {isApart ? "Write a whole claim instead" : "Choose two events instead"}
        </a>
      </p>
      {isAsked(parameters) ? (
        <Await answer={answer}>
          {(episode) => (
            <>
              <Reading episode={episode} />
              <Episode episode={episode} study={study} parameters={parameters} />
            </>
          )}
        </Await>
      ) : (
        <Instructions study={study} />
      )}
    </>
  );
}
