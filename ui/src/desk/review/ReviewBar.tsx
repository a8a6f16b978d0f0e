// The bar above the page: stepping through suggestions, deciding on all, and undoing a verdict.

import { undo } from "@codemirror/commands";
import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { type Key, t } from "../../i18n";
import { Icon } from "../../parts/Icon";
import { CHORDS, type Chord, label } from "../keys";
import { unseen } from "./arrivals";
import { decideAll, show, step } from "./commands";
import { focusCard } from "./focus";
import { reviewOf } from "./state";

function tip(name: Key, chord: Chord): string {
  return t("desk.withKeys", { name: t(name), keys: label(chord) });
}

export function ReviewBar({ view, state }: { view: EditorView; state: EditorState }): JSX.Element {
  const { pending, current, undoable } = reviewOf(state);
  const total = pending.length;
  const index = current === null ? 0 : pending.findIndex(({ id }) => id === current) + 1;
  const last = undoable.at(-1);
  const pointer = unseen.value;

  /** For a button that is gone once it has been pressed, and would take the focus with it. */
  const once = (command: () => boolean) => (): void => {
    command();
    focusCard(view);
  };

  const stepper = (name: "previous" | "next"): JSX.Element => (
    <button
      type="button"
      class="icon-button"
      data-action={name}
      aria-label={t(`desk.${name}`)}
      title={tip(`desk.${name}`, CHORDS[name])}
      onClick={({ detail }) => {
        step(view, name === "next" ? 1 : -1);
        // Pressed by key, it keeps the focus: on the card, the same key again would accept.
        if (detail) focusCard(view);
      }}
    >
      <Icon name={name === "next" ? "right" : "left"} small />
    </button>
  );

  const all = (type: "accept" | "reject"): JSX.Element => (
    <button
      type="button"
      class={`button ${type}`}
      data-action={`${type}-all`}
      title={tip(`desk.${type}All`, CHORDS[`${type}All`])}
      onClick={once(() => decideAll(view, type))}
    >
      {t(`desk.${type}All`)}
    </button>
  );

  return (
    <section class="review-bar" aria-label={t("desk.review")}>
      <div class="stepper">
        {total > 0 && stepper("previous")}
        <span role="status" class={total ? "position" : "outcome"}>
          {total > 0 &&
            t(index ? "desk.position" : "desk.suggestions", { index, total, count: total })}
          {!total && last && t(`desk.${last.type}ed`, { count: last.ids.length })}
        </span>
        {total > 0 && stepper("next")}
      </div>
      {pointer && (
        <button
          type="button"
          class="button pointer"
          data-action="unseen"
          onClick={once(() => show(view, pointer.id))}
        >
          <Icon name={pointer.side === "above" ? "up" : "down"} small />
          <span>{t(`desk.${pointer.side}`)}</span>
        </button>
      )}
      {last && (
        <button
          type="button"
          class="button undo"
          data-action="undo"
          title={tip("desk.undo", CHORDS.undo)}
          onClick={once(() => undo(view))}
        >
          {t("desk.undo")}
        </button>
      )}
      {total > 0 && (
        <div class="end">
          {all("reject")}
          {all("accept")}
        </div>
      )}
    </section>
  );
}
