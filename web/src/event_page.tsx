import type { VNode } from "preact";

import { apiUrl, type Parameters, useApi } from "./api";
import { Download } from "./download";
import { GradableList, MoreRows, useRowKeys } from "./grading";
import { Happenings } from "./happenings";
import { Await } from "./parts";
import { amend, eventHref, href, type PageProps, useTitle } from "./route";
import { EventTimeline } from "./timelines";
import type { EventDetails, NamedEvent, Row } from "./types";
import { capitalised, commas, counted, distinctWords, periodWords } from "./words";

const firstShown = 5;

function Neighbours(props: { heading: string; side: string; event: string; parameters: Parameters }): VNode {
  const key = `${props.side}_rows`;
  const wanted = Number(props.parameters[key] ?? firstShown);
  const query = { [props.side]: props.event, n: String(wanted) };
  const answer = useApi<Row[]>(apiUrl("episodes", query));
  return (
    <section class={`${props.side}-rows`}>
      <div class="heading">
        <h3>{props.heading}</h3>
        <Download url={apiUrl("episodes.csv", query)} name="episodes.csv">
          CSV
        </Download>
      </div>
      <Await answer={answer}>
        {(rows) => (
          <>
            {rows.length > 0 ? <GradableList rows={rows} /> : <p class="quiet">Nothing does so often enough.</p>}
            {rows.length >= wanted && wanted < 250 && <MoreRows onMore={() => amend({ [key]: String(4 * wanted) })} />}
          </>
        )}
      </Await>
    </section>
  );
}

function Relatives({ label, events }: { label: string; events: NamedEvent[] }): VNode | null {
  if (events.length === 0) return null;
  return (
    <p class="relatives">
      <span>{label}</span>
      {events.map(({ event, words, occurrences }) => (
        <a class="chip" href={eventHref(event)}>
          {distinctWords({ event, words }, events)} <small>{commas(occurrences)}</small>
        </a>
      ))}
    </p>
  );
}

export function EventPage({ parameters, study }: PageProps): VNode {
  const answer = useApi<EventDetails>(apiUrl("event", { event: parameters.event }));
  useTitle(answer.data && capitalised(answer.data.words));
  useRowKeys();
  return (
    <Await answer={answer}>
      {(found) => (
        <article>
          <header class="introduction">
            <h1>{capitalised(found.words)}</h1>
            <p class="standfirst">
              {counted(found.occurrences, "time")} in the archive of {periodWords(study)}. <code>{found.event}</code>
            </p>
          </header>
          <div class="actions">
            <a href={href("claim", { antecedent: found.event })}>Test a claim about what follows it</a>
            <a href={href("claim", { consequent: found.event })}>or what precedes it</a>
          </div>
          <EventTimeline event={found} study={study} />
          <Relatives label="Broader" events={found.broader} />
          <Relatives label="Narrower" events={found.narrower} />
          <Happenings event={parameters.event ?? found.event} details={found} parameters={parameters} />
          <Neighbours heading="What precedes it" side="consequent" event={found.event} parameters={parameters} />
          <Neighbours heading="What follows it" side="antecedent" event={found.event} parameters={parameters} />
          <p class="quiet">
            These verdicts allow for a search of this event's pairs only. A pattern's own page allows for a search of
            all pairs, and may be stricter.
          </p>
        </article>
      )}
    </Await>
  );
}
