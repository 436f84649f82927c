import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Introduction, NoEpisodes } from "./about";
import { apiUrl, type Parameters, useApi } from "./api";
import { type Choice, Combobox } from "./combobox";
import { Download } from "./download";
import { GradableList, meanings, MoreRows, useRowKeys } from "./grading";
import { Await, Notice } from "./parts";
import { amend, episodeHref, eventHref, href, type PageProps, useKeys, useListener, useTitle, visit } from "./route";
import type { Completions, Row } from "./types";
import { capitalised, counted, distinctWords } from "./words";

const page = 20;
const mostRows = 1000;
const orders: Record<string, string> = {
  sensation: "The most striking first",
  significance: "The hardest to explain by luck first",
  support: "The most frequent first, by support: the number of times that one closely follows the other",
  link: "Each finding that beats luck, once",
};
const switches = { beats_luck: "Only what beats luck", hide_follow_ups: "Hide same story" };
const topicChoices = { topic: "Topic", without: "Without" };
const facets = ["entity", "class", "verb"];

const refine = (changes: Parameters): void => visit({ ...changes, n: undefined });

function searchChoices({ filters, events, guessed }: Completions): Choice[] {
  return [
    ...filters.slice(0, 4).map(({ kind, value }) => ({
      label: value,
      detail: `filter by ${kind}`,
      choose: () => refine({ [kind]: value, q: undefined }),
    })),
    ...events.slice(0, 4).map(({ event, words, occurrences }) => ({
      label: capitalised(distinctWords({ event, words }, events)),
      detail: `${guessed ? "similar event" : "event"}, ${counted(occurrences, "time")}`,
      choose: () => location.assign(eventHref(event)),
    })),
  ];
}

function Controls({ parameters, study }: PageProps): VNode {
  useKeys((key) => {
    if (key === "/") document.getElementById("search")?.focus();
    return key === "/";
  });
  return (
    <div class="controls" role="search">
      <Combobox
        id="search"
        label="Search"
        placeholder="Search for a name, a kind or a verb"
        text={parameters.q ?? ""}
        onText={(q) => (parameters.q && q ? amend : visit)({ q, n: undefined })}
        choices={searchChoices}
      />
      <div class="orders" role="group" aria-label="Order">
        {Object.keys(orders).map((by) => (
          <button aria-pressed={by === (parameters.by ?? "sensation")} onClick={() => refine({ by })}>
            {capitalised(by)}
          </button>
        ))}
      </div>
      <div class="filters">
        {facets
          .filter((kind) => parameters[kind])
          .map((kind) => (
            <button class="chip" title="Remove this filter" onClick={() => refine({ [kind]: undefined })}>
              {kind}: <strong>{parameters[kind]}</strong> ×
            </button>
          ))}
        {Object.entries(switches).map(([name, label]) => (
          <label>
            <input
              type="checkbox"
              checked={parameters[name] === "1"}
              onChange={(event) => refine({ [name]: event.currentTarget.checked ? "1" : undefined })}
            />
            {label}
          </label>
        ))}
        <details class="topics" open={Boolean(parameters.topic ?? parameters.without)}>
          <summary>Topics</summary>
          {Object.entries(topicChoices).map(([name, label]) => (
            <label>
              {label}
              <select
                value={parameters[name] ?? ""}
                onChange={(event) => refine({ [name]: event.currentTarget.value })}
              >
                <option value="">–</option>
                {study.topics.map((topic) => (
                  <option>{topic}</option>
                ))}
              </select>
            </label>
          ))}
        </details>
        <span class="keys">
          <kbd>j</kbd> <kbd>k</kbd> move · <kbd>0</kbd>–<kbd>4</kbd> grade · <kbd>x</kbd> clear
        </span>
        <Download url={apiUrl("episodes.csv", parameters)} name="episodes.csv">
          CSV
        </Download>
      </div>
      <details class="quiet">
        <summary>{orders[parameters.by ?? "sensation"]}. How to read a row</summary>
        <p>Its timeline spans the archive: joined dots are hits, and hollow dots are misses.</p>
        <p>The digits are your grade. {meanings.map((meaning, grade) => `${grade}: ${meaning}.`).join(" ")}</p>
      </details>
    </div>
  );
}

/** The heading counts findings, which only the order by link lists one to a row. */
function AllFindings({ parameters, study }: PageProps): VNode | null {
  const findings = study.counts.links + study.counts.follow_ups;
  if (!parameters.beats_luck || parameters.by === "link" || findings === 0) return null;
  return (
    <p class="quiet">
      This order may repeat a finding in other words, or leave one out.{" "}
      <a href={href("", { by: "link" })}>List the {counted(findings, "distinct finding")}</a>
    </p>
  );
}

function Nothing({ parameters, study }: PageProps): VNode {
  if (study.counts.episodes === 0) {
    return (
      <Notice title="No patterns">
        <NoEpisodes />
      </Notice>
    );
  }
  const forLuck =
    parameters.by === "link"
      ? study.counts.links + study.counts.follow_ups === 0
      : parameters.beats_luck && study.counts.beat_luck === 0;
  return (
    <Notice title={forLuck ? "Nothing here beats luck" : "No pattern fits"}>
      <p>
        {forLuck ? (study.luck.notice ?? "That is usual for news.") : "Only events that recur are listed."} Try{" "}
        <a href={href("")}>all patterns</a>, or <a href={href("claim")}>test a claim</a> about any two events, however
        rare.
      </p>
    </Notice>
  );
}

/** Going back to the list finds the row that was opened. */
function useReturn(rows: Row[] | undefined): void {
  const returned = useRef(false);
  useListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest(".sentence");
    if (link) history.replaceState({ opened: link.getAttribute("href") }, "");
  });
  useLayoutEffect(() => {
    if (!rows || returned.current) return;
    returned.current = true;
    const opened = rows.findIndex((row) => episodeHref(row) === history.state?.opened);
    document.querySelectorAll<HTMLElement>(".sentence")[opened]?.focus();
  }, [rows]);
}

export function ListPage({ parameters, study }: PageProps): VNode {
  const answer = useApi<Row[]>(apiUrl("episodes", parameters));
  const wanted = Number(parameters.n ?? page);
  useTitle(parameters.q);
  useRowKeys();
  useReturn(answer.data);
  return (
    <>
      <Introduction study={study} />
      <Controls parameters={parameters} study={study} />
      <AllFindings parameters={parameters} study={study} />
      <Await answer={answer}>
        {(rows) => (
          <>
            {rows.length > 0 ? (
              <GradableList rows={rows} showsSupport={parameters.by === "support"} />
            ) : (
              <Nothing parameters={parameters} study={study} />
            )}
            {rows.length >= wanted && wanted < mostRows && (
              <MoreRows onMore={() => amend({ n: String(Math.min(mostRows, 2 * wanted)) })} />
            )}
          </>
        )}
      </Await>
    </>
  );
}
