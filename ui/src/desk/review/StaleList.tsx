// Suggestions that the writer has typed over: listed out of the way, and only to be dismissed.

import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { SuggestionView } from "../../engine/protocol";
import { t } from "../../i18n";
import { scriptOf } from "../page/script";
import { dismiss } from "./commands";
import { focusCard } from "./focus";

interface Props {
  view: EditorView;
  stale: readonly SuggestionView[];
}

/** Typing over a whole book leaves thousands; dismissing those shown brings up the next. */
const MOST_SHOWN = 50;

export function StaleList({ view, stale }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const toggle = useRef<HTMLButtonElement>(null);
  const drop = (suggestions: readonly SuggestionView[]): void => {
    if (suggestions.length < stale.length) toggle.current?.focus();
    else focusCard(view);
    dismiss(view, suggestions);
  };
  return (
    <div
      class="stale"
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget as Node | null)) setOpen(false);
      }}
    >
      <button
        type="button"
        ref={toggle}
        data-action="stale"
        aria-expanded={open}
        onClick={({ currentTarget }) => {
          // Safari gives a clicked button no focus, and the list closes by losing it.
          currentTarget.focus();
          setOpen(!open);
        }}
      >
        {t("desk.stale", { count: stale.length })}
      </button>
      {open && (
        <div class="card" tabIndex={-1}>
          <header>
            <p>{t("desk.staleWhy")}</p>
            {stale.length > 1 && (
              <button type="button" class="button" onClick={() => drop(stale)}>
                {t("desk.dismissAll")}
              </button>
            )}
          </header>
          <ul>
            {stale.slice(0, MOST_SHOWN).map((suggestion) => (
              <li key={suggestion.id}>
                <p lang={scriptOf(suggestion.old || suggestion.new) ?? undefined}>
                  <del>{suggestion.old}</del> <ins>{suggestion.new}</ins>
                </p>
                <button
                  type="button"
                  class="button"
                  data-action="dismiss"
                  onClick={() => drop([suggestion])}
                >
                  {t("desk.dismiss")}
                </button>
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
