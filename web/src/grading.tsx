import { createContext, type VNode } from "preact";
import { useContext, useRef, useState } from "preact/hooks";

import { apiUrl, post, request } from "./api";
import { EpisodeList } from "./episode_list";
import { episodeHref, useKeys } from "./route";
import type { Grade, Pair, Row } from "./types";

export const meanings = ["misread or senseless", "dull", "worth a glance", "striking", "I would pass it on at once"];

export interface Grading {
  /** As the server has stored them: a grade shows only once it is safe. */
  grades: Grade[];
  set: (pair: Pair, grade: number | null) => void;
  refresh: () => void;
  /** Resolves once every grade given so far is stored. */
  settled: () => Promise<unknown>;
}

export const Grades = createContext<Grading | undefined>(undefined);

export function useGrading(onError: (message: string) => void): Grading {
  const [grades, setGrades] = useState<Grade[]>([]);
  // One request at a time, so that the last key pressed is the grade that stands.
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const send = (call: () => Promise<Grade[]>, failure: string): void => {
    queue.current = queue.current.then(call).then(setGrades, (error: Error) => onError(`${failure}: ${error.message}`));
  };
  return {
    grades,
    set: ({ antecedent, consequent }, grade) =>
      send(() => post("grades", { antecedent, consequent, grade }), "The grade was not saved"),
    refresh: () => send(() => request(apiUrl("grades")), "The grades cannot be read"),
    settled: () => queue.current,
  };
}

/** The grade that a key gives: a digit, or x for none. */
export const gradeOfKey = (key: string): number | null | undefined =>
  /^[0-4]$/.test(key) ? Number(key) : key === "x" ? null : undefined;

export function GradeButtons({ pair, inList }: { pair: Pair; inList?: boolean }): VNode {
  const grading = useContext(Grades);
  const given = grading?.grades.find((one) => one.antecedent === pair.antecedent && one.consequent === pair.consequent);
  return (
    <div class="grades" role="group" aria-label="Your grade">
      {meanings.map((meaning, grade) => (
        <button
          title={`${grade}: ${meaning}`}
          tabIndex={inList ? -1 : 0}
          aria-pressed={given?.grade === grade}
          onClick={() => grading?.set(pair, grade)}
        >
          {grade}
        </button>
      ))}
      <button
        aria-label="Remove the grade"
        tabIndex={inList ? -1 : 0}
        disabled={!given}
        onClick={() => grading?.set(pair, null)}
      >
        ×
      </button>
    </div>
  );
}

const rowLinks = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(".episodes .sentence")];

/** The row below which the focus left the lists, for `j` and `k` to go on from. */
let leftAt: HTMLElement | undefined;

/** Moves the focus a row down or up, through all the page's lists. Returns whether there was such a row. */
function step(rows: 1 | -1): boolean {
  const links = rowLinks();
  const current = links.findIndex((link) => link.closest("li")?.contains(document.activeElement));
  const left = leftAt ? links.indexOf(leftAt) : -1;
  const next = current >= 0 ? links[current + rows] : links[Math.max(0, rows > 0 ? left + 1 : left)];
  next?.focus({ preventScroll: true });
  next?.closest("li")?.scrollIntoView({ block: "nearest" });
  return next !== undefined;
}

export function useRowKeys(): void {
  useKeys((key) => (key === "j" || key === "k") && step(key === "j" ? 1 : -1));
}

/** The button under a list. After it, `j` goes to the first new row. */
export function MoreRows({ onMore }: { onMore: () => void }): VNode {
  const onClick = (button: HTMLElement): void => {
    leftAt = rowLinks().findLast((link) => button.compareDocumentPosition(link) & Node.DOCUMENT_POSITION_PRECEDING);
    onMore();
  };
  return (
    <button class="more" onClick={(event) => onClick(event.currentTarget)}>
      Show more
    </button>
  );
}

export function GradableList({ rows, showsSupport }: { rows: Row[]; showsSupport?: boolean }): VNode {
  const grading = useContext(Grades);
  const onKey = (row: Row, event: KeyboardEvent): void => {
    const grade = gradeOfKey(event.key);
    if (grade === undefined || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    grading?.set(row, grade);
    if (grade === null || step(1)) return;
    // Were the last row to keep the focus, the next digit would overwrite its grade.
    leftAt = rowLinks().at(-1);
    (event.target as HTMLElement).blur();
  };
  return (
    <EpisodeList
      rows={rows}
      showsSupport={showsSupport}
      link={episodeHref}
      tools={(row) => <GradeButtons pair={row} inList />}
      onKey={onKey}
    />
  );
}
