// A button that opens a short list of commands.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useEscape } from "./escape";
import { IconButton } from "./IconButton";

interface Props {
  label: string;
  items: { action: string; label: string; run: () => void }[];
}

export function Menu({ label, items }: Props): JSX.Element {
  const open = useSignal(false);
  const root = useRef<HTMLDivElement>(null);
  const buttons = (): HTMLElement[] => [...(root.current?.querySelectorAll("button") ?? [])];

  function close(): void {
    open.value = false;
    buttons()[0]?.focus();
  }
  useEscape(open.value, close);

  useLayoutEffect(() => {
    if (!open.value) return;
    buttons()[1]?.focus();
    function leave({ target }: Event): void {
      if (!root.current?.contains(target as Node)) open.value = false;
    }
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"]) {
      document.addEventListener(type, leave, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [open.value]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const choices = buttons().slice(1);
    const next = choices.indexOf(event.target as HTMLElement) + (event.key === "ArrowUp" ? -1 : 1);
    choices.at(next % choices.length)?.focus();
  }

  return (
    <div ref={root} class="menu">
      <IconButton
        icon="more"
        label={label}
        aria-haspopup="menu"
        aria-expanded={open.value}
        data-action="menu"
        onClick={() => {
          open.value = !open.value;
        }}
      />
      {open.value && (
        <div class="card" role="menu" aria-label={label} onKeyDown={onKeyDown}>
          {items.map(({ action, label, run }) => (
            <button
              key={action}
              type="button"
              role="menuitem"
              data-action={action}
              onClick={() => {
                close();
                run();
              }}
            >
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
