// The answers of the JSON API, as docs/explorer.md describes them.

/** A date or a time on the study's clocks, or a plain integer tick. */
export type Time = string | number;
export type Verdict = "beats luck" | "luck" | "does not hold" | "cannot tell" | "too short";

export interface Pair {
  antecedent: string;
  consequent: string;
}

export interface Counts {
  hits: number;
  trials: number;
  expected: number | null;
}

export interface Claim extends Pair, Counts {
  antecedent_words: string;
  consequent_words: string;
  sentence: string;
  support: number;
  score: number;
  p_value: number | null;
  q_value: number | null;
  follow_up: boolean;
}

/** What a row of `by=link` adds. */
export interface Finding {
  kind: "link" | "follow-up";
  variants: number;
  within: string;
  shared: "" | "participant" | "country";
  other_wordings: string;
  effect: number | null;
  effect_low: number | null;
  effect_high: number | null;
  halves: "both" | "first only" | "second only" | "neither alone" | "cannot tell";
  common_cause: string;
}

export interface Row extends Claim, Partial<Finding> {
  rank: number;
  verdict: Verdict;
  timeline: { hits: number[]; misses: number[] };
}

export interface Post {
  text: string;
  source: string;
  link: string;
}

export interface Trial {
  antecedent_time: Time;
  outcome: "hit" | "miss";
  consequent_time: Time | null;
  lag: number | null;
  antecedent_posts?: Post[];
  consequent_posts?: Post[];
  nearest_posts?: Post[];
}

export interface Edit {
  number: number;
  words: string;
}

export interface Explanation extends Claim {
  verdict_parts: Record<"counts" | "effect" | "named_beforehand" | "found_by_searching", string> & { short: Verdict };
  trial_list: Trial[];
  reading: string[];
  window: { first: number; last: number; words: string };
  edits: Edit[];
  lags: { lag: number; words: string; hits: number }[];
  reasons: { feature: string; words: string; value: number | null; contribution: number }[];
  wider: (NamedEvent & { side: keyof Pair })[];
  timeline: { tag: "line" | "circle"; attributes: Record<string, string>; title: string }[];
  unjudged_times: Time[];
}

export interface Study {
  portent_version: string;
  settings: { max_interval: number; tick: string; timezone: string };
  period: { first: Time; last: Time };
  counts: Record<
    "posts" | "events" | "skipped" | "frequent_events" | "episodes" | "beat_luck" | "links" | "follow_ups",
    number
  >;
  inputs: { name: string; rows: number; skipped: { where: string; reason: string }[] }[];
  notices: string[];
  luck: { notice?: string };
  luck_summary: string;
  topics: string[];
  command: string;
  window: string;
  retrained: boolean;
  revision?: string;
}

export interface NamedEvent {
  event: string;
  words: string;
  occurrences: number;
}

export interface EventDetails extends NamedEvent {
  times: Time[];
  edits: Edit[];
  broader: NamedEvent[];
  narrower: NamedEvent[];
}

export interface Happening {
  time: Time;
  text: string;
  posts: number;
  link: string;
  standing: "counted" | "doubtful" | "elsewhere" | "other size";
}

export interface Watch {
  number: number;
  claim: string;
  named: string;
  before: { verdict: Verdict; text: string };
  since: { text: string };
  alerts: { id: string; text: string; posts: Post[] }[];
}

export interface Variant extends Counts {
  antecedent: NamedEvent;
  consequent: NamedEvent;
  verdict: Verdict;
}

export interface Completions {
  events: NamedEvent[];
  guessed: boolean;
  filters: { kind: "entity" | "class" | "verb"; value: string; events: number }[];
}

export interface Grade extends Pair {
  grade: number;
}

export interface ReportData {
  study: Study;
  rows: Row[];
  episodes: Explanation[];
  links: Row[];
  link_episodes: Explanation[];
}
