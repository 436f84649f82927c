import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { apiUrl, useApi } from "./api";
import type { Completions } from "./types";

export interface Choice {
  label: string;
  detail: string;
  choose: () => void;
}

interface Props {
  id: string;
  label: string;
  placeholder: string;
  text: string;
  onText: (text: string) => void;
  choices: (found: Completions) => Choice[];
  /** Whether Enter takes the first choice when none is marked. */
  mustChoose?: boolean;
}

/** A text field with completions from the study. */
export function Combobox({ id, label, placeholder, text, onText, choices, mustChoose }: Props): VNode {
  const [open, setOpen] = useState(false);
  const unmarked = mustChoose ? 0 : -1;
  const [marked, setMarked] = useState(unmarked);
  const wanted = open && (mustChoose || text.trim() !== "");
  const answer = useApi<Completions>(wanted ? apiUrl("complete", { q: text }) : "");
  const offered = wanted && answer.data ? choices(answer.data) : [];
  const [entered, setEntered] = useState(false);
  const close = (choice?: Choice): void => {
    setOpen(false);
    setEntered(false);
    setMarked(unmarked);
    choice?.choose();
  };
  // Enter may come before the completions of what was typed.
  if (entered && !answer.loading) queueMicrotask(() => close(offered[marked]));
  const onKey = (event: KeyboardEvent): void => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (move) {
      setOpen(true);
      setMarked(Math.max(unmarked, Math.min(offered.length - 1, marked + move)));
    } else if (event.key === "Enter") {
      if (wanted) setEntered(true);
      else close();
    } else if (event.key === "Escape") {
      if (offered.length === 0) (event.currentTarget as HTMLElement).blur();
      close();
    } else return;
    event.preventDefault();
  };
  return (
    <div class="combobox">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        maxLength={300}
        placeholder={placeholder}
        value={text}
        aria-autocomplete="list"
        aria-expanded={offered.length > 0}
        aria-controls={`${id}-choices`}
        aria-activedescendant={offered[marked] && `${id}-${marked}`}
        onInput={(event) => {
          setOpen(true);
          setMarked(unmarked);
          onText(event.currentTarget.value);
        }}
        onClick={() => setOpen(true)}
        onBlur={() => close()}
        onKeyDown={onKey}
      />
      <ul
        id={`${id}-choices`}
        role="listbox"
        hidden={offered.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {offered.map((choice, i) => (
          <li id={`${id}-${i}`} role="option" aria-selected={i === marked} onClick={() => close(choice)}>
            <span>{choice.label}</span> <small>{choice.detail}</small>
          </li>
        ))}
      </ul>
    </div>
  );
}
