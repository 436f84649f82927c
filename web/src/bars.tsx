import { scaleLinear } from "d3-scale";
import type { VNode } from "preact";

import { clipped, Figure } from "./figure";
import type { Explanation, Study } from "./types";
import { capitalised, commas, counted, lagWords } from "./words";

const mostColumns = 12;
const mostReasons = 6;
const units = ["second", "minute", "hour", "day", "week"];
const digitWidth = 8;

export function LuckChart({ episode }: { episode: Explanation }): VNode {
  const { hits, trials, expected } = episode;
  const bars = [{ label: "What happened", value: hits, words: commas(hits), look: "second" }];
  if (expected !== null)
    bars.push({ label: "What luck would give", value: expected, words: expected.toFixed(1), look: "chance" });
  return (
    <Figure
      heading={`Hits ${episode.window.words}`}
      subject={episode.sentence}
      title={episode.verdict_parts.counts}
      name="luck"
      height={96}
    >
      {(width) =>
        bars.map(({ label, value, words, look }, i) => (
          <g transform={`translate(0 ${48 * i})`}>
            <text y={13}>{label}</text>
            <text class="value" x={width} y={13} text-anchor="end">
              {words} of {commas(trials)}
            </text>
            <rect class="empty" y={20} width={width} height={14} />
            <rect class={look} y={20} width={(width * value) / trials} height={14} />
          </g>
        ))
      }
    </Figure>
  );
}

export function LagChart({ episode, study }: { episode: Explanation; study: Study }): VNode {
  // A window of trading days has lags beyond its own length.
  const seen = episode.lags.map(({ lag }) => lag);
  const [first, reach] = [Math.min(episode.window.first, ...seen), Math.max(episode.window.last, ...seen)];
  const step = Math.ceil((reach - first + 1) / mostColumns);
  const columns = Array.from({ length: Math.ceil((reach - first + 1) / step) }, (_, i) => {
    const last = Math.min(reach, first - 1 + (i + 1) * step);
    const lags = episode.lags.filter(({ lag }) => lag >= first + i * step && lag <= last);
    return { last, hits: lags.reduce((sum, { hits }) => sum + hits, 0) };
  });
  const title = `Lags: ${episode.lags.map(({ lag, hits }) => `${counted(hits, "hit")} ${lagWords(episode, lag)}`).join(", ")}`;
  const height = scaleLinear([0, Math.max(...columns.map(({ hits }) => hits))], [0, 58]);
  const unit = units.find((name) => study.settings.tick.endsWith(name.charAt(0)));
  const label = (lag: number): string => `${step > 1 ? "≤" : ""}${lag * (unit ? parseInt(study.settings.tick) : 1)}`;
  return (
    <Figure
      heading={`How many ${unit ?? "tick"}s later`}
      subject={episode.sentence}
      title={title}
      name="lags"
      height={96}
    >
      {(width) => {
        const band = width / columns.length;
        const labelEvery = Math.ceil((digitWidth * Math.max(label(first).length, label(reach).length) + 4) / band);
        return columns.map(({ last, hits }, i) => (
          <g transform={`translate(${band * (i + 0.5)} 76)`} text-anchor="middle">
            <rect class="second" x={-0.3 * band} y={-height(hits)} width={0.6 * band} height={height(hits)} />
            <line class="rule" x1={-band / 2} x2={band / 2} />
            <text class="value" y={-height(hits) - 5}>
              {hits > 0 && commas(hits)}
            </text>
            <text class="label" y={16}>
              {(i + 1) % labelEvery === 0 && label(last)}
            </text>
          </g>
        ));
      }}
    </Figure>
  );
}

/** What moved the score up and down. */
export function ReasonsChart({ episode }: { episode: Explanation }): VNode | null {
  const reasons = episode.reasons.slice(0, mostReasons);
  if (reasons.length === 0) return null;
  const score = `Its sensation score is ${episode.score.toFixed(2)}, on the grades' scale of 0 to 4.`;
  const moves = reasons.map(({ contribution }) => contribution);
  return (
    <Figure
      heading="Why it ranks where it does"
      subject={episode.sentence}
      title={score}
      name="reasons"
      height={36 * reasons.length}
      caption={`${score} These moved it most.`}
    >
      {(width) => {
        const x = scaleLinear([Math.min(0, ...moves), Math.max(0, ...moves)], [0, width]);
        return reasons.map(({ feature, words, value, contribution: move }, i) => (
          <g transform={`translate(0 ${36 * i})`}>
            <title>
              {capitalised(words)} ({feature} = {value?.toPrecision(3)})
            </title>
            <text y={13}>{clipped(words, width - 36)}</text>
            <text class="value" x={width} y={13} text-anchor="end">
              {move > 0 ? "+" : "−"}
              {Math.abs(move).toFixed(2)}
            </text>
            <rect class="empty" y={19} width={width} height={7} />
            <rect
              class={move > 0 ? "first" : "chance"}
              x={x(Math.min(0, move))}
              y={19}
              width={Math.abs(x(move) - x(0))}
              height={7}
            />
          </g>
        ));
      }}
    </Figure>
  );
}
