import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { type Parameters, withParameters } from "./api";
import type { Pair, Row, Study } from "./types";

/** All that the page shows is named in the address: `#/episode?antecedent=...`. */
export interface Route {
  page: string;
  parameters: Parameters;
}

export interface PageProps {
  parameters: Parameters;
  study: Study;
}

export const href = (page: string, parameters?: Parameters): string => withParameters(`#/${page}`, parameters);
/** A finding has its own window, and perhaps a shared name, which only its sentence tells. */
export const episodeHref = ({ antecedent, consequent, within, shared, sentence }: Pair & Partial<Row>): string =>
  href("episode", {
    antecedent,
    consequent,
    ...(shared ? { claim: sentence } : { within: within && `within ${within}` }),
  });
export const eventHref = (event: string): string => href("event", { event });

function currentRoute(): Route {
  const [page = "", ...query] = location.hash.slice(2).split("?");
  return { page, parameters: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

function move(how: "pushState" | "replaceState", changes: Parameters): void {
  const { page, parameters } = currentRoute();
  const address = href(page, { ...parameters, ...changes });
  if (address !== location.hash) history[how](history.state, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Changes some parameters of this page, without a new entry in the history. */
export const amend = (changes: Parameters): void => move("replaceState", changes);
/** The same, as a step that Back undoes. */
export const visit = (changes: Parameters): void => move("pushState", changes);

export function useListener<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  });
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useListener("hashchange", () => setRoute(currentRoute()));
  return route;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Portent` : "Portent";
  }, [title]);
}

/** Calls `act` with each plain key pressed outside a text field. It returns whether it used the key. */
export function useKeys(act: (key: string) => boolean): void {
  useListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    if (!typing && !event.ctrlKey && !event.metaKey && !event.altKey && act(event.key)) event.preventDefault();
  });
}
