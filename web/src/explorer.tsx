import type { VNode } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";

import { About } from "./about";
import { post, Revision } from "./api";
import { ClaimPage } from "./claim_page";
import { EpisodePage } from "./episode_page";
import { EventPage } from "./event_page";
import { GradesPage } from "./grades_page";
import { Grades, type Grading, useGrading } from "./grading";
import { ListPage } from "./list_page";
import { type Message, Tell, useLiveStudy } from "./live";
import { Await, NoSuchPage } from "./parts";
import { href, type Route, useListener, useRoute } from "./route";
import type { Study } from "./types";
import { WatchPage } from "./watch_page";
import { capitalised, counted } from "./words";

const tabs = { "": "Patterns", claim: "Test a claim", watched: "Watched", method: "Method" };
const pages = new Map([
  ["", ListPage],
  ["episode", EpisodePage],
  ["event", EventPage],
  ["claim", ClaimPage],
  ["watched", WatchPage],
  ["grades", GradesPage],
  ["method", About],
]);

function Page({ route, study }: { route: Route; study: Study }): VNode {
  const Shown = pages.get(route.page);
  return Shown ? <Shown parameters={route.parameters} study={study} /> : <NoSuchPage />;
}

function retrainedWords({ grades, moved }: { grades: number; moved: boolean }): string {
  if (grades === 0) return "Back to the first order.";
  if (moved) return `Ranked anew from ${counted(grades, "grade")}.`;
  return "The first patterns stay as they were. To move them, grade some high and others low.";
}

function Retrain(props: { grading: Grading; retrained: boolean }): VNode {
  const tell = useContext(Tell);
  const [busy, setBusy] = useState(false);
  const count = props.grading.grades.length;
  const retrain = async (): Promise<void> => {
    setBusy(true);
    try {
      await props.grading.settled();
      tell({ text: retrainedWords(await post("retrain", {})) });
    } catch (error) {
      tell({ text: `Retraining failed: ${(error as Error).message}`, failed: true });
    }
    setBusy(false);
  };
  return (
    <div class="retrain">
      <a href={href("grades")}>{counted(count, "grade")}</a>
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

function Toast({ message, onDismiss }: { message: Message; onDismiss?: () => void }): VNode {
  return (
    <div class={message.failed ? "toast failed" : "toast"} role={message.failed ? "alert" : "status"}>
      {message.text}
      {onDismiss && (
        <button aria-label="Dismiss" onClick={onDismiss}>
          ×
        </button>
      )}
    </div>
  );
}

export function Explorer(): VNode {
  const route = useRoute();
  const [message, setMessage] = useState<Message>();
  const grading = useGrading((text) => setMessage({ text, failed: true }));
  const { study, fault, revision, refresh } = useLiveStudy({
    onChange: () => setMessage((shown) => shown ?? { text: "The study has changed. This page now shows the new one." }),
    onReturn: () => setMessage({ text: "The server answers again." }),
  });
  // Another tab may have graded.
  useListener("focus", grading.refresh);
  useEffect(grading.refresh, [revision]);
  useEffect(() => {
    const timer = message && !message.failed ? setTimeout(() => setMessage(undefined), 5000) : undefined;
    return () => clearTimeout(timer);
  }, [message]);
  const { antecedent, consequent, event } = route.parameters;
  const place = route.page === "episode" ? `${antecedent}\n${consequent}` : `${route.page} ${event}`;
  useLayoutEffect(() => scrollTo(0, 0), [place]);

  const tell = (news: Message): void => {
    setMessage(news);
    refresh();
  };
  return (
    <Tell.Provider value={tell}>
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
          <Retrain grading={grading} retrained={study?.retrained ?? false} />
        </header>
        <main>
          <Await answer={{ data: study, error: study ? undefined : fault, loading: !study, retry: refresh }}>
            {(data) => (
              <Revision.Provider value={revision}>
                <Page key={place} route={route} study={data} />
              </Revision.Provider>
            )}
          </Await>
        </main>
        {message ? (
          <Toast message={message} onDismiss={() => setMessage(undefined)} />
        ) : (
          study && fault && <Toast message={{ text: capitalised(fault), failed: true }} />
        )}
      </Grades.Provider>
    </Tell.Provider>
  );
}
