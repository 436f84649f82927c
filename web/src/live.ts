// Keeps the page in step with a study that may change, or lose its server, under it.
import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";

import { apiUrl, request } from "./api";
import { useListener } from "./route";
import type { Study } from "./types";

const pollMilliseconds = 2000;

export interface Message {
  text: string;
  failed?: boolean;
}

/** Shows a message, and has the page catch up with the study. */
export const Tell = createContext<(message: Message) => void>(() => undefined);

/** Tells how a change to the study went, and resolves to whether it was made. */
export function useChange(): (change: Promise<unknown>, success: string, failure: string) => Promise<boolean> {
  const tell = useContext(Tell);
  return async (change, success, failure) => {
    const message: Message = await change.then(
      () => ({ text: success }),
      (error: Error) => ({ text: `${failure}: ${error.message}`, failed: true }),
    );
    tell(message);
    return !message.failed;
  };
}

interface Known {
  /** The last that the server gave. */
  study?: Study;
  /** Why it gives none now. */
  fault?: string;
  /** How often it has come back. */
  returns: number;
}

export function useLiveStudy(on: {
  onChange: () => void;
  onReturn: () => void;
}): Known & { revision: string; refresh: () => void } {
  const [known, setKnown] = useState<Known>({ returns: 0 });
  const latest = useRef(known);
  const queue = useRef(Promise.resolve());
  const ask = async (): Promise<void> => {
    const last = latest.current;
    try {
      const study = await request<Study>(apiUrl("study"));
      if (!last.fault && last.study && last.study.revision === study.revision) return;
      latest.current = { study, returns: last.returns + (last.fault ? 1 : 0) };
      if (last.study) (last.fault ? on.onReturn : on.onChange)();
    } catch (error) {
      latest.current = { ...last, fault: (error as Error).message };
    }
    setKnown(latest.current);
  };
  // One request at a time, so that an old answer never replaces a newer one.
  const refresh = (): void => void (queue.current = queue.current.then(ask));
  useListener("focus", refresh);
  useEffect(() => {
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), pollMilliseconds);
    return () => clearInterval(timer);
  }, []);
  return { ...known, revision: `${known.study?.revision} ${known.returns}`, refresh };
}
