// An open menu. It takes the focus, and gives it back unless the writer has put it elsewhere.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useEscape } from "./escape";

/** The least room, in px, between a menu and the window's edge. */
const EDGE = 8;

export interface MenuItem {
  action: string;
  label: string;
  keys?: string;
  /** It starts a new group. */
  apart?: boolean;
  run: () => void;
}

export interface Point {
  x: number;
  y: number;
}

interface Props {
  label: string;
  items: readonly MenuItem[];
  /** In the window. Without it, the menu hangs from its button. */
  at?: Point;
  onClose: () => void;
}

export function MenuCard({ label, items, at, onClose }: Props): JSX.Element {
  const card = useRef<HTMLDivElement>(null);
  const opener = useRef(document.activeElement);
  const choices = (): HTMLElement[] => [...(card.current?.querySelectorAll("button") ?? [])];

  function close(): void {
    onClose();
    if (opener.current instanceof HTMLElement) opener.current.focus();
  }
  useEscape(true, close);

  useLayoutEffect(() => {
    const menu = card.current;
    if (menu && at) {
      menu.style.left = `${Math.min(at.x, innerWidth - menu.offsetWidth - EDGE)}px`;
      menu.style.top = `${Math.min(at.y, innerHeight - menu.offsetHeight - EDGE)}px`;
    }
    choices()[0]?.focus();
    // A press on the menu's own button is left to that button.
    const inside = at ? menu : menu?.parentElement;
    function leave({ target }: Event): void {
      if (!inside?.contains(target as Node)) onClose();
    }
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"]) {
      document.addEventListener(type, leave, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [at]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const buttons = choices();
    const next = buttons.indexOf(event.target as HTMLElement) + (event.key === "ArrowUp" ? -1 : 1);
    buttons.at(next % items.length)?.focus();
  }

  return (
    <div ref={card} class="card menu-card" role="menu" aria-label={label} onKeyDown={onKeyDown}>
      {items.map(({ action, label, keys, apart, run }) => (
        <button
          key={action}
          type="button"
          role="menuitem"
          class={apart ? "spread apart" : "spread"}
          data-action={action}
          onClick={() => {
            close();
            run();
          }}
        >
          <span class="one-line">{label}</span>
          {keys && <kbd>{keys}</kbd>}
        </button>
      ))}
    </div>
  );
}
