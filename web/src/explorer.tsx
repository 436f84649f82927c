import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { About } from "./about";
import { apiUrl, post, Revision, useApi } from "./api";
import { ClaimPage } from "./claim_page";
import { EpisodePage } from "./episode_page";
import { EventPage } from "./event_page";
import { Grades, type Grading, useGrading } from "./grading";
import { ListPage } from "./list_page";
import { Await, NoSuchPage } from "./parts";
import { href, type Route, useListener, useRoute } from "./route";
import type { Study } from "./types";
import { counted } from "./words";

const tabs = { "": "Patterns", claim: "Test a claim", method: "Method" };
const pages = new Map([
  ["", ListPage],
  ["episode", EpisodePage],
  ["event", EventPage],
  ["claim", ClaimPage],
  ["method", About],
]);

interface Message {
  text: string;
  failed?: boolean;
}

function Page({ route, study }: { route: Route; study: Study }): VNode {
  const Shown = pages.get(route.page);
  return Shown ? <Shown parameters={route.parameters} study={study} /> : <NoSuchPage />;
}

function Retrain(props: { grading: Grading; retrained: boolean; onDone: (message: Message) => void }): VNode {
  const [busy, setBusy] = useState(false);
  const count = props.grading.grades.length;
  const retrain = async (): Promise<void> => {
    setBusy(true);
    try {
      await props.grading.settled();
      const { grades } = await post<{ grades: number }>("retrain", {});
      props.onDone({ text: grades > 0 ? `Ranked anew from ${counted(grades, "grade")}.` : "Back to the first order." });
    } catch (error) {
      props.onDone({ text: `Retraining failed: ${(error as Error).message}`, failed: true });
    }
    setBusy(false);
  };
  return (
    <div class="retrain">
      <span>{counted(count, "grade")}</span>
      <button
        disabled={busy || (count === 0 && !props.retrained)}
        title={count > 0 ? "Rank everything anew from your grades" : "Grade some patterns first"}
        onClick={retrain}
      >
        {busy ? "Retraining…" : "Retrain"}
      </button>
    </div>
  );
}

export function Explorer(): VNode {
  const route = useRoute();
  const study = useApi<Study>(apiUrl("study"));
  const [message, setMessage] = useState<Message>();
  const grading = useGrading((text) => setMessage({ text, failed: true }));
  // Another tab may have graded, or a run replaced the study.
  const catchUp = (): void => {
    study.retry();
    grading.refresh();
  };
  useListener("focus", catchUp);
  useEffect(grading.refresh, []);
  useEffect(() => {
    const timer = message && !message.failed ? setTimeout(() => setMessage(undefined), 5000) : undefined;
    return () => clearTimeout(timer);
  }, [message]);
  const { antecedent, consequent, event } = route.parameters;
  const place = route.page === "episode" ? `${antecedent}\n${consequent}` : `${route.page} ${event}`;
  useLayoutEffect(() => scrollTo(0, 0), [place]);

  const onRetrained = (result: Message): void => {
    setMessage(result);
    catchUp();
  };
  return (
    <Grades.Provider value={grading}>
      <header class="masthead">
        <a class="brand" href={href("")}>
          Portent
        </a>
        <nav>
          {Object.entries(tabs).map(([page, label]) => (
            <a href={href(page)} aria-current={page === route.page ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <Retrain grading={grading} retrained={study.data?.retrained ?? false} onDone={onRetrained} />
      </header>
      <main>
        <Await answer={study}>
          {(data) => (
            <Revision.Provider value={data.revision ?? ""}>
              <Page key={place} route={route} study={data} />
            </Revision.Provider>
          )}
        </Await>
      </main>
      {message && (
        <div class={message.failed ? "toast failed" : "toast"} role={message.failed ? "alert" : "status"}>
          {message.text}
          <button aria-label="Dismiss" onClick={() => setMessage(undefined)}>
            ×
          </button>
        </div>
      )}
    </Grades.Provider>
  );
}
