import type { VNode } from "preact";

import { apiUrl, post, useApi } from "./api";
import { useChange } from "./live";
import { Await, Badge, Headline, Notice } from "./parts";
import { href, useTitle } from "./route";
import type { Watch } from "./types";

const mostAlerts = 10;

function Watched({ watch, onRemove }: { watch: Watch; onRemove: () => void }): VNode {
  const { claim, named, before, since, alerts } = watch;
  return (
    <li>
      <div>
        <h2>{claim}</h2>
        <p class="facts">
          <Badge verdict={before.verdict} /> Up to {named}: {before.text}
        </p>
        <p>
          <strong>Since then:</strong> {since.text}
        </p>
        {alerts
          .slice(-mostAlerts)
          .reverse()
          .map(({ id, text, posts }) => (
            <div class="alert" key={id}>
              <p>{text}</p>
              {posts.map((one) => (
                <Headline post={one} />
              ))}
            </div>
          ))}
      </div>
      <button onClick={() => confirm("Stop watching? The record since it was named is lost.") && onRemove()}>
        Stop watching
      </button>
    </li>
  );
}

export function WatchPage(): VNode {
  const answer = useApi<Watch[]>(apiUrl("watches"));
  const change = useChange();
  const remove = ({ number }: Watch): Promise<void> =>
    change(post("watches", { remove: number }), "No longer watched.", "The claim is still watched").then(answer.retry);
  useTitle("Watched claims");
  return (
    <>
      <header class="introduction">
        <h1>Watched claims</h1>
        <p class="standfirst">
          Each is scored on the news that <code>portent add</code> brings after it was named. The alerts are also a{" "}
          <a href={apiUrl("watches.atom")}>feed</a>.
        </p>
      </header>
      <Await answer={answer}>
        {(watches) =>
          watches.length > 0 ? (
            <ol class="entries watches">
              {watches.map((watch) => (
                <Watched key={watch.number} watch={watch} onRemove={() => remove(watch)} />
              ))}
            </ol>
          ) : (
            <Notice title="No claim is watched">
              <p>
                <a href={href("claim")}>Test one</a> or open a pattern, and choose “Watch this claim”.
              </p>
            </Notice>
          )
        }
      </Await>
    </>
  );
}
