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
}

const unmarked = -1;

/** A text field with completions from the study. What was typed stands unless one is chosen. */
export function Combobox({ id, label, placeholder, text, onText, choices }: Props): VNode {
  const [open, setOpen] = useState(false);
  const [marked, setMarked] = useState(unmarked);
  const wanted = open && text.trim() !== "";
  const answer = useApi<Completions>(wanted ? apiUrl("complete", { q: text }) : "");
  const offered = wanted && answer.data ? choices(answer.data) : [];
  const close = (choice?: Choice): void => {
    setOpen(false);
    setMarked(unmarked);
    choice?.choose();
  };
  const onKey = (event: KeyboardEvent): void => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (move) {
      setOpen(true);
      setMarked(Math.max(unmarked, Math.min(offered.length - 1, marked + move)));
    } else if (event.key === "Enter") {
      close(offered[marked]);
      if (!offered[marked]) return;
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
