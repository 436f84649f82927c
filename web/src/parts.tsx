import type { ComponentChildren, VNode } from "preact";

import type { Answer } from "./api";
import { eventHref, href } from "./route";
import type { Claim, Post, Time, Verdict } from "./types";
import { capitalised, timeWords } from "./words";

/** The episode's sentence, with each event in the colour of its lane. */
export function Sentence({ claim, linked }: { claim: Claim; linked?: boolean }): VNode {
  const { sentence, antecedent_words: first, consequent_words: second } = claim;
  const start = sentence.indexOf(`${first}, ${second}`);
  if (start < 0) return <>{sentence}</>;
  const phrase = (side: "antecedent" | "consequent", words: string): VNode =>
    linked ? (
      <a class={side} href={eventHref(claim[side])}>
        {words}
      </a>
    ) : (
      <span class={side}>{words}</span>
    );
  const [lag, tally] = sentence.slice(start + `${first}, ${second}`.length).split(": ");
  return (
    <>
      {sentence.slice(0, start)}
      {phrase("antecedent", first)}, {phrase("consequent", second)}
      {lag}
      {tally && ": "}
      <span class="tally">{tally}</span>
    </>
  );
}

const verdictLabels: Record<Verdict, string> = {
  "beats luck": "Beats luck",
  luck: "Luck explains it",
  "does not hold": "Does not hold",
  "cannot tell": "Cannot tell",
  "too short": "Too short to judge",
};

export function Badge({ verdict }: { verdict: Verdict }): VNode {
  return <span class={verdict === "beats luck" ? "badge real" : "badge"}>{verdictLabels[verdict]}</span>;
}

export function FollowUp({ claim }: { claim: Claim }): VNode | null {
  return claim.follow_up ? <span title="Both events seem to belong to one running story">Same story</span> : null;
}

export function Headline({ post }: { post: Post }): VNode {
  return (
    <p class="headline">
      {/^https?:\/\//i.test(post.link) ? (
        <a href={post.link} target="_blank" rel="noopener noreferrer">
          {post.text || post.link}
        </a>
      ) : (
        post.text
      )}
      {post.source && <cite> {post.source}</cite>}
    </p>
  );
}

/** What was reported at one time. Coded events have no headline, so `words` stands in. */
export function Reported(props: { time: Time; posts: Post[]; words: string; class: string; note?: string }): VNode {
  const posts = props.posts.filter((post) => post.text || post.link);
  return (
    <div class={`reported ${props.class}`}>
      <p class="when">
        {timeWords(props.time)} {props.note && <span>· {props.note}</span>}
      </p>
      {posts.length > 0 ? posts.map((post) => <Headline post={post} />) : <p>{capitalised(props.words)}</p>}
    </div>
  );
}

/** A form that the page handles itself. */
export function Form(props: { class: string; onSubmit: () => void; children: ComponentChildren }): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class={props.class} onSubmit={submit}>
      {props.children}
    </form>
  );
}

export function Notice(props: { title: string; alert?: boolean; children?: ComponentChildren }): VNode {
  return (
    <div class="notice" role={props.alert ? "alert" : "status"}>
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function NoSuchPage(): VNode {
  return (
    <Notice title="There is no such page">
      <p>
        <a href={href("")}>See all patterns</a>
      </p>
    </Notice>
  );
}

/** Shows an answer of the API, or that it is on its way, or why there is none. */
export function Await<T>({ answer, children }: { answer: Answer<T>; children: (data: T) => ComponentChildren }): VNode {
  if (answer.error) {
    return (
      <Notice title="That did not work" alert>
        <p class="message">{capitalised(answer.error)}</p>
        <button onClick={answer.retry}>Try again</button>
      </Notice>
    );
  }
  return <div aria-busy={answer.loading}>{answer.data ? children(answer.data) : <p class="quiet">Looking…</p>}</div>;
}
