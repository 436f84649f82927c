import { scaleLinear, scaleUtc } from "d3-scale";
import { h, type VNode } from "preact";

import { clipped, Figure } from "./figure";
import type { EventDetails, Explanation, Row, Study, Time } from "./types";
import { capitalised, counted, position } from "./words";

const inset = 7;

interface Axis {
  x: (time: Time) => number;
  ticks: { at: number; label?: string }[];
}

/** The first label, and each that starts a year or a day, says which it is. */
function dateLabels(dates: Date[]): string[] {
  const format = (date: Date, parts: Intl.DateTimeFormatOptions): string =>
    date.toLocaleString("en-GB", { ...parts, timeZone: "UTC" });
  const isMidnight = (date: Date): boolean => date.getUTCHours() + date.getUTCMinutes() === 0;
  const monthly = dates.every((date) => date.getUTCDate() === 1 && isMidnight(date));
  return dates.map((date, i) => {
    if (!isMidnight(date)) return format(date, { hour: "2-digit", minute: "2-digit" });
    const isNewYear = date.getUTCFullYear() !== dates[i - 1]?.getUTCFullYear();
    return format(
      date,
      monthly ? { month: "short", year: isNewYear ? "numeric" : undefined } : { day: "numeric", month: "short" },
    );
  });
}

function timeAxis({ period }: Study, width: number): Axis {
  const scale = scaleLinear([position(period.first), position(period.last)], [inset, width - inset]);
  const count = Math.max(2, width / 130);
  const isDated = typeof period.first === "string";
  const values = isDated
    ? scaleUtc().domain(scale.domain()).ticks(count).map(Number)
    : scale.ticks(count).filter(Number.isInteger);
  // D3 may give nearly twice as many as were asked for.
  const kept = values.filter((_, i) => i % Math.ceil((values.length * 70) / width) === 0);
  const labels = isDated ? dateLabels(kept.map((value) => new Date(value))) : kept.map(String);
  return {
    x: (time) => scale(position(time)),
    ticks: kept.map((value, i) => ({ at: scale(value), label: labels[i] })),
  };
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

/** The library draws the marks on two lanes. This labels them and adds the axis. */
export function Timeline({ episode, study }: { episode: Explanation; study: Study }): VNode {
  const [upper, lower] = [32, 86];
  const caption = (
    <>
      <span>
        <span class="key" /> hit {episode.window.words}
      </span>
      <span>
        <span class="key miss" /> miss
      </span>
      <span>
        <span class="key other" /> other occurrences
      </span>
    </>
  );
  return (
    <Figure
      heading="When each happened"
      subject={episode.sentence}
      title={episode.sentence}
      legend={`Full dots: hits ${episode.window.words}. Hollow dots: misses. Strokes: other occurrences.`}
      name="timeline"
      height={148}
      caption={caption}
    >
      {(width) => {
        const axis = timeAxis(study, width);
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
            <svg x={inset} width={width - 2 * inset} overflow="visible">
              {episode.timeline.map(({ tag, attributes, title }) =>
                h(tag, attributes, title && <title>{title}</title>),
              )}
            </svg>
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
    <Figure heading="When it happened" subject={title} title={title} name="timeline" height={50}>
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
  const radius = row.trials > 14 ? 2 : 3;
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
