import { scaleLinear, scaleUtc } from "d3-scale";
import type { VNode } from "preact";

import { Figure } from "./figure";
import type { EventDetails, Explanation, Row, Study, Time } from "./types";
import { capitalised, counted, position, timeWords } from "./words";

const inset = 7;

interface Axis {
  x: (time: Time) => number;
  ticks: { at: number; label: string }[];
}

function timeAxis({ period }: Study, width: number): Axis {
  const domain = [position(period.first), position(period.last)];
  const scale = scaleLinear(domain, [inset, width - inset]);
  const count = Math.max(3, width / 110);
  const dates = scaleUtc(domain, scale.range());
  const short = (date: Date): string => {
    const isMonth = date.getUTCDate() === 1 && date.getUTCMonth() > 0 && date.getTime() % 864e5 === 0;
    return (isMonth ? dates.tickFormat(count, "%b") : dates.tickFormat())(date);
  };
  const ticks =
    typeof period.first === "number"
      ? scale
          .ticks(count)
          .filter(Number.isInteger)
          .map((tick) => ({ at: scale(tick), label: String(tick) }))
      : dates.ticks(count).map((date) => ({ at: dates(date), label: short(date) }));
  return { x: (time) => scale(position(time)), ticks };
}

function Ticks({ axis, y, width }: { axis: Axis; y: number; width: number }): VNode {
  return (
    <g>
      <line class="rule" x2={width} y1={y} y2={y} />
      {axis.ticks.map(({ at, label }) => (
        <g>
          <line class="rule" x1={at} x2={at} y1={y} y2={y + 5} />
          <text class="label" x={at} y={y + 18} text-anchor={at < 20 ? "start" : at > width - 20 ? "end" : "middle"}>
            {label}
          </text>
        </g>
      ))}
    </g>
  );
}

/** A stroke at each time. One path holds them all, since there may be many thousands. */
function Rug({ times, axis, y, class: look }: { times: Time[]; axis: Axis; y: number; class: string }): VNode {
  const places = new Set(times.map((time) => axis.x(time).toFixed(1)));
  return <path class={look} d={[...places].map((x) => `M${x} ${y - 7}v14`).join("")} />;
}

function clipped(words: string, width: number): string {
  const room = Math.floor(width / 7.5);
  return capitalised(words.length > room ? `${words.slice(0, room - 1)}…` : words);
}

/** Two lanes: each hit joins its two events, and each miss is a hollow mark. */
export function Timeline({ episode, study }: { episode: Explanation; study: Study }): VNode {
  const [upper, lower] = [32, 86];
  const caption = (
    <>
      <span class="key hit" /> followed within {study.window} <span class="key miss" /> not followed{" "}
      <span class="key other" /> other occurrences
    </>
  );
  return (
    <Figure heading="When each happened" title={episode.sentence} name="timeline" height={148} caption={caption}>
      {(width) => {
        const axis = timeAxis(study, width);
        const radius = Math.max(2.5, Math.min(5, width / episode.trials / 3));
        return (
          <>
            <text class="lane first" y={13}>
              {clipped(episode.antecedent_words, width)}
            </text>
            <text class="lane second" y={lower + 27}>
              {clipped(episode.consequent_words, width)}
            </text>
            {[upper, lower].map((y) => (
              <line class="track" x2={width} y1={y} y2={y} />
            ))}
            <Rug class="rug first" times={episode.antecedent_times} axis={axis} y={upper} />
            <Rug class="rug second" times={episode.consequent_times} axis={axis} y={lower} />
            {episode.misses.map(({ antecedent_time: time }) => (
              <circle class="miss" cx={axis.x(time)} cy={upper} r={radius - 0.5}>
                <title>{timeWords(time)}: not followed</title>
              </circle>
            ))}
            {episode.hit_times.map(({ antecedent_time: start, consequent_time: end }) => (
              <g class="hit">
                <title>
                  {timeWords(start)}, followed on {timeWords(end)}
                </title>
                <line class="join" x1={axis.x(start)} x2={axis.x(end)} y1={upper} y2={lower} />
                <circle class="first" cx={axis.x(start)} cy={upper} r={radius} />
                <circle class="second" cx={axis.x(end)} cy={lower} r={radius} />
              </g>
            ))}
            <Ticks axis={axis} y={124} width={width} />
          </>
        );
      }}
    </Figure>
  );
}

export function EventTimeline({ event, study }: { event: EventDetails; study: Study }): VNode {
  const title = `${capitalised(event.words)}: ${counted(event.occurrences, "time")}`;
  return (
    <Figure heading="When it happened" title={title} name="timeline" height={50}>
      {(width) => {
        const axis = timeAxis(study, width);
        return (
          <>
            <Rug class="rug strong first" times={event.times} axis={axis} y={12} />
            <Ticks axis={axis} y={26} width={width} />
          </>
        );
      }}
    </Figure>
  );
}

/** A row's hits and misses over the whole archive. */
export function Sparkline({ row }: { row: Row }): VNode {
  const x = scaleLinear([0, 1000], [4, 176]);
  const radius = row.trials > 25 ? 1.8 : 3;
  const label = `${counted(row.hits, "hit")} and ${counted(row.trials - row.hits, "miss", "misses")} over the archive`;
  return (
    <svg class="sparkline" viewBox="0 0 180 26" role="img" aria-label={label}>
      <title>{label}</title>
      <path class="track" d="M0 5h180M0 21h180" />
      {row.timeline.misses.map((place) => (
        <circle class="miss" cx={x(place)} cy={5} r={radius - 0.3} />
      ))}
      {row.timeline.hits.map((place) => (
        <g transform={`translate(${x(place)})`}>
          <line class="join" y1={5} y2={21} />
          <circle class="first" cy={5} r={radius} />
          <circle class="second" cy={21} r={radius} />
        </g>
      ))}
    </svg>
  );
}
