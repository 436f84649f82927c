import type { VNode } from "preact";

import { apiUrl, useApi } from "./api";
import { GradeButtons } from "./grading";
import { Await, Notice } from "./parts";
import { episodeHref, useTitle } from "./route";
import type { Claim, Grade } from "./types";

type Graded = Grade & Pick<Claim, "antecedent_words" | "consequent_words">;

/** Every graded pattern, the best first, wherever the ranking now puts it. */
export function GradesPage(): VNode {
  const answer = useApi<Graded[]>(apiUrl("grades", { words: "1" }));
  useTitle("Your grades");
  return (
    <>
      <header class="introduction">
        <h1>Your grades</h1>
      </header>
      <Await answer={answer}>
        {(grades) =>
          grades.length > 0 ? (
            <ol class="entries">
              {grades
                .toSorted((a, b) => b.grade - a.grade)
                .map((one) => (
                  <li>
                    <a class="sentence" href={episodeHref(one)}>
                      After <span class="antecedent">{one.antecedent_words}</span>,{" "}
                      <span class="consequent">{one.consequent_words}</span>
                    </a>
                    <GradeButtons pair={one} />
                  </li>
                ))}
            </ol>
          ) : (
            <Notice title="Nothing is graded yet" />
          )
        }
      </Await>
    </>
  );
}
