// Type a little, and choose from what matches: a command, a draft or a folder.

import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Key, t } from "../../i18n";
import { onEscapeInDialog } from "../escape";
import { OneLine } from "../OneLine";
import { QueryField } from "../QueryField";
import { type Named, ranker } from "./rank";

/** More would never be read: the writer types another letter instead. */
const LISTED = 100;

export interface Choice extends Named {
  readonly hint?: string;
  readonly keys?: string;
  readonly choose: () => void;
}

interface Question {
  readonly title: Key;
  readonly choices: readonly Choice[];
}

const asked = signal<Question | null>(null);

export function pick(title: Key, choices: readonly Choice[]): void {
  asked.value = { title, choices };
}

export function Picker(): JSX.Element | null {
  return asked.value && <Asking key={asked.value} {...asked.value} />;
}

function Asking({ title, choices }: Question): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const rank = useMemo(() => ranker(choices), [choices]);
  const listed = useSignal(choices.slice(0, LISTED));
  const cursor = useSignal(0);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => {
    document.getElementById(`choice-${cursor.value}`)?.scrollIntoView({ block: "nearest" });
  }, [cursor.value, listed.value]);

  /** Closing gives the focus back first, since a command may act on what has it. */
  function close(choice?: Choice): void {
    dialog.current?.close();
    asked.value = null;
    choice?.choose();
  }

  function onQuery(query: string): void {
    listed.value = rank(query).slice(0, LISTED);
    cursor.value = 0;
  }

  function onKey({ key }: KeyboardEvent): boolean {
    const { length } = listed.value;
    if (length === 0) return false;
    if (key === "ArrowDown") cursor.value = (cursor.value + 1) % length;
    else if (key === "ArrowUp") cursor.value = (cursor.value + length - 1) % length;
    else if (key === "Enter") close(listed.value[cursor.value]);
    else return false;
    return true;
  }

  const found = listed.value.length > 0;
  return (
    <dialog
      ref={dialog}
      class="palette card"
      aria-label={t(title)}
      onKeyDown={onEscapeInDialog(close)}
      onCancel={() => close()}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <QueryField
        label={t(title)}
        role="combobox"
        aria-controls="choices"
        aria-expanded={found}
        aria-activedescendant={found ? `choice-${cursor.value}` : undefined}
        onQuery={onQuery}
        onKey={onKey}
      />
      <div id="choices" class="scroll" role="listbox" aria-label={t(title)} hidden={!found}>
        {listed.value.map((choice, index) => (
          // biome-ignore lint/a11y: the field keeps the focus, and takes the keys
          <div
            key={index}
            id={`choice-${index}`}
            role="option"
            aria-selected={index === cursor.value}
            onClick={() => close(choice)}
          >
            <OneLine text={choice.name} />
            {choice.hint && <span class="hint one-line">{choice.hint}</span>}
            {choice.keys && <kbd>{choice.keys}</kbd>}
          </div>
        ))}
      </div>
      <p class="hint" role="status">
        {found ? "" : t("picker.none")}
      </p>
    </dialog>
  );
}
