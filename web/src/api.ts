import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

export type Parameters = Record<string, string | undefined>;

export function withParameters(path: string, parameters: Parameters = {}): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export const apiUrl = (call: string, parameters?: Parameters): string => withParameters(`api/${call}`, parameters);

/** Fails in the server's own words. */
export async function respond(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options).catch(() => {
    throw new Error("the server does not answer. Start portent serve again; saved grades are safe.");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const request = async <T>(url: string, options?: RequestInit): Promise<T> =>
  (await respond(url, options)).json();

export const post = <T>(call: string, body: object): Promise<T> =>
  request(apiUrl(call), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    keepalive: true,
  });

/** Changes when the study changes or the server comes back, and so has every answer fetched anew. */
export const Revision = createContext("");

export interface Answer<T> {
  /** While the next answer is on its way, the last one. */
  data?: T;
  error?: string;
  loading: boolean;
  retry: () => void;
}

/** An empty `url` asks nothing. */
export function useApi<T>(url: string): Answer<T> {
  const revision = useContext(Revision);
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<{ question?: string; data?: T; error?: string }>({});
  const question = `${revision} ${url}`;
  useEffect(() => {
    if (!url) return;
    const controller = new AbortController();
    void request<T>(url, { signal: controller.signal })
      .then(
        (data) => ({ question, data }),
        (error: Error) => ({ question, error: error.message }),
      )
      .then((result) => controller.signal.aborted || setLast(result));
    return () => controller.abort();
  }, [question, attempt]);
  const loading = last.question !== question;
  return { data: last.data, error: loading ? undefined : last.error, loading, retry: () => setAttempt(attempt + 1) };
}
