// The current suggestion's card: its reason, and the two verdicts.

import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { language, t } from "../../i18n";
import { Icon } from "../../parts/Icon";
import { belongsToInputMethod } from "../../parts/ime";
import { scriptOf } from "../page/script";
import { decideCurrent, step } from "./commands";
import { focusCard } from "./focus";
import type { Verdict } from "./state";

interface Props {
  view: EditorView;
  reason: string;
  index: number;
  total: number;
}

const STEPS: Record<string, 1 | -1> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const VERDICTS: Record<string, Verdict["type"]> = {
  Enter: "accept",
  Backspace: "reject",
  Delete: "reject",
};

export function Card({ view, reason, index, total }: Props): JSX.Element {
  const decide = (type: Verdict["type"]): void => {
    focusCard(view);
    decideCurrent(view, type);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    // On a button, Enter presses that button.
    const presses = event.key === "Enter" && event.target !== event.currentTarget;
    if (modified || presses || belongsToInputMethod(event)) return;
    const [direction, type] = [STEPS[event.key], VERDICTS[event.key]];
    if (direction || type) event.preventDefault();
    if (direction) step(view, direction);
    // A key held down would decide on suggestions that nobody has read.
    else if (type && !event.repeat) decide(type);
  };

  return (
    <div
      class="suggestion card"
      role="dialog"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: Tab leads here from the text.
      tabIndex={0}
      lang={language.value}
      aria-label={t("desk.card", { index, total })}
      onKeyDown={onKeyDown}
    >
      <p aria-live="polite" lang={scriptOf(reason) ?? undefined}>
        {reason}
      </p>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only holds the focus back until the click, since marks that recede on blur would move the buttons. */}
      <div class="actions" onMouseDown={(event) => event.preventDefault()}>
        <button
          type="button"
          class="button primary"
          data-action="accept"
          aria-keyshortcuts="Enter"
          onClick={() => decide("accept")}
        >
          {t("desk.accept")}
          <kbd>
            <Icon name="enter" small />
          </kbd>
        </button>
        <button
          type="button"
          class="button"
          data-action="reject"
          aria-keyshortcuts="Backspace"
          onClick={() => decide("reject")}
        >
          {t("desk.reject")}
          <kbd>
            <Icon name="backspace" small />
          </kbd>
        </button>
      </div>
    </div>
  );
}
