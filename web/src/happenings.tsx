// An event's happenings and near misses, and the user's edits to them.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

import { apiUrl, type Parameters, post, useApi } from "./api";
import { useChange } from "./live";
import { Await, Form, Reported } from "./parts";
import { amend } from "./route";
import type { EventDetails, Happening, Post, Time } from "./types";
import { commas, counted, timeWords } from "./words";

const firstShown = 10;
const doubts = { doubtful: "may not report it", elsewhere: "in another place", "other size": "of another size" };

/** Sends a body of `POST /api/edits`, and resolves to whether the edit was made. */
type MakeEdit = (edit: object, done: string) => Promise<boolean>;

const leadOf = ({ text, link }: Happening): Post => ({ text, link, source: "" });

/** One field and its button. It empties once `onSubmit` succeeds. */
function Entry(props: {
  label: string;
  action: string;
  text?: string;
  onSubmit: (text: string) => Promise<boolean>;
}): VNode {
  const [text, setText] = useState(props.text ?? "");
  return (
    <Form class="actions" onSubmit={async () => (await props.onSubmit(text.trim())) && setText("")}>
      <label>
        {props.label} <input required value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <button>{props.action}</button>
    </Form>
  );
}

/** Edits are by day, so a day's happenings share a row. */
function Day(props: { time: Time; happenings: Happening[]; words: string; edit: MakeEdit }): VNode {
  const { time, happenings, words, edit } = props;
  const [moving, setMoving] = useState(false);
  const day = String(time);
  const posts = happenings.reduce((sum, one) => sum + one.posts, 0);
  return (
    <li>
      <Reported
        class="first"
        time={time}
        posts={happenings.map(leadOf)}
        words={words}
        note={posts > 1 ? counted(posts, "post") : undefined}
      />
      <div class="actions">
        <button aria-expanded={moving} onClick={() => setMoving(!moving)}>
          Redate
        </button>
        <button onClick={() => edit({ strike: day }, `Struck out ${timeWords(time)}.`)}>Strike out</button>
      </div>
      {moving && (
        <Entry
          label="New date"
          action="Move"
          text={day}
          onSubmit={(to) => edit({ move: day, to }, `Moved to ${to}.`)}
        />
      )}
    </li>
  );
}

function Entries(props: {
  name: string;
  heading: string;
  parameters: Parameters;
  children: ComponentChildren[];
}): VNode {
  const { name, heading, parameters, children: rows } = props;
  const shown = Number(parameters[name] ?? firstShown);
  return (
    <section class={name}>
      <div class="heading">
        <h3>
          {heading} <small>{commas(rows.length)}</small>
        </h3>
      </div>
      <ol class="entries">{rows.slice(0, shown)}</ol>
      {rows.length > shown && (
        <button class="more" onClick={() => amend({ [name]: String(10 * shown) })}>
          Show more
        </button>
      )}
    </section>
  );
}

/** `event` is as the user wrote it, since an edit belongs to the event that those words name. */
export function Happenings({
  event,
  details,
  parameters,
}: {
  event: string;
  details: EventDetails;
  parameters: Parameters;
}): VNode {
  const answer = useApi<Happening[]>(apiUrl("when", { event }));
  const change = useChange();
  const send: MakeEdit = (body, done) => change(post("edits", body), done, "Nothing was changed");
  const edit: MakeEdit = (body, done) => send({ event, ...body }, done);
  const { words, edits } = details;
  const days = (rows: Happening[]): VNode[] =>
    [
      ...Map.groupBy(
        rows.filter(({ standing }) => standing === "counted"),
        ({ time }) => time,
      ),
    ].map(([time, happenings]) => <Day key={time} time={time} happenings={happenings} words={words} edit={edit} />);
  const nearMisses = (rows: Happening[]): VNode[] =>
    rows.flatMap((row) =>
      row.standing === "counted" ? (
        []
      ) : (
        <li>
          <Reported class="missed" time={row.time} posts={[leadOf(row)]} words={words} note={doubts[row.standing]} />
          <button onClick={() => edit({ add: row.link || row.text }, `Added ${timeWords(row.time)}.`)}>Count it</button>
        </li>
      ),
    );
  return (
    <>
      <Await answer={answer}>
        {(rows) => (
          <>
            <Entries name="happenings" heading="Each time it happened" parameters={parameters}>
              {days(rows)}
            </Entries>
            {rows.some(({ standing }) => standing !== "counted") && (
              <Entries name="near" heading="Near misses, not counted" parameters={parameters}>
                {nearMisses(rows)}
              </Entries>
            )}
          </>
        )}
      </Await>
      <section class="edits">
        <div class="heading">
          <h3>Your edits</h3>
        </div>
        <ol class="entries">
          {edits.map(({ number, words: what }) => (
            <li key={number}>
              <p>{what}</p>
              <button onClick={() => send({ undo: number }, "Undone.")}>Undo</button>
            </li>
          ))}
        </ol>
        <Entry label="A missing date, link or headline" action="Add" onSubmit={(add) => edit({ add }, "Added.")} />
        <Entry
          label="A name to use in claims"
          action="Save name"
          onSubmit={(name) => edit({ name }, `Saved as “${name}”.`)}
        />
      </section>
    </>
  );
}
