import type { Explanation, NamedEvent, Study, Time } from "./types";

export const commas = (value: number): string => value.toLocaleString("en-US");
export const counted = (value: number, noun: string, plural = `${noun}s`): string =>
  `${commas(value)} ${value === 1 ? noun : plural}`;
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A name for a file about `subject`, such as "after-gold-rises-oil-falls-lags.svg". */
export function fileName(subject: string, ending: string): string {
  const words = subject.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${words.join("-").slice(0, 80)}-${ending}`;
}

/** An event's words, with its name where another has the same ones: a noun and a class may. */
export function distinctWords({ event, words }: Omit<NamedEvent, "occurrences">, others: NamedEvent[]): string {
  return others.some((other) => other.words === words && other.event !== event) ? `${words} (${event})` : words;
}

/** A time's place on an axis. The study's clock time is read as UTC, so the browser's zone never shifts it. */
export const position = (time: Time): number =>
  typeof time === "number" ? time : Date.parse(time.includes("T") ? `${time}Z` : time);

const days = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

export function timeWords(time: Time): string {
  if (typeof time === "number") return `tick ${time}`;
  const clock = time.split("T")[1]?.replace(/:00$/, "");
  return days.format(position(time)) + (clock ? `, ${clock}` : "");
}

/** "2 days later", "the same day", "3 days before". */
export function lagWords({ lags }: Explanation, lag: number): string | undefined {
  const words = lags.find((one) => one.lag === lag)?.words;
  return words && lag > 0 ? `${words} later` : words;
}

export const periodWords = ({ period }: Study): string => `${timeWords(period.first)} to ${timeWords(period.last)}`;

export const archiveWords = ({ counts }: Study): string =>
  counts.posts > 0 ? counted(counts.posts, "headline") : counted(counts.events, "event");

export const findingWords = ({ counts, luck_summary: luck }: Study): string =>
  `They hold ${counted(counts.episodes, "recurring pattern")}. ${luck}`.trim();
