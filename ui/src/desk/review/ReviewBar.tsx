// The bar above the page: the stepper, the switch of views, the verdicts on all, and Undo.

import { undo } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { t } from "../../i18n";
import { Button, IconButton } from "../../parts/Button";
import { Icon } from "../../parts/Icon";
import { keysLabel } from "../../parts/keys";
import { Switch } from "../../parts/Switch";
import { withKeys } from "../../state/commands";
import { draftOf, useDraftState } from "../../state/drafts/draft";
import { reviewOf } from "../../state/review/field";
import { focusCard, makeCurrent } from "../../state/review/focus";
import { unseen } from "./arrivals";
import { decideAll, step } from "./commands";
import { DISPLAY_MODES, displayModeOf, setDisplayMode } from "./display";

export function ReviewBar({ view }: { view: EditorView }): JSX.Element {
  const draft = draftOf(view.state);
  const total = useDraftState(draft, (state) => reviewOf(state).pending.length);
  const index = useDraftState(draft, (state) => {
    const { pending, current } = reviewOf(state);
    return pending.indexOf(current) + 1;
  });
  const last = useDraftState(draft, (state) => reviewOf(state).undoable.at(-1));
  const shownMode = useDraftState(draft, displayModeOf);
  const pointer = unseen.value;

  /** For a button that is gone once it has been pressed, and would take the focus with it. */
  const once = (command: () => boolean) => (): void => {
    command();
    focusCard(view);
  };
  const goToUnseen = once(() => makeCurrent(view, pointer?.id));

  const stepper = (name: "previous" | "next"): JSX.Element => (
    <IconButton
      icon={name === "next" ? "right" : "left"}
      small
      action={name}
      label={t(`desk.${name}`)}
      title={withKeys(t(`desk.${name}`), `review.${name}`)}
      onClick={({ detail }) => {
        step(view, name === "next" ? 1 : -1);
        // Pressed by key, it keeps the focus: on the card, the same key again would accept.
        if (detail) focusCard(view);
      }}
    />
  );

  const all = (type: "accept" | "reject"): JSX.Element => (
    <Button
      look={type}
      action={`${type}-all`}
      title={withKeys(t(`desk.${type}All`), `review.${type}All`)}
      onClick={once(() => decideAll(view, type))}
    >
      {t(`desk.${type}All`)}
    </Button>
  );

  return (
    <section class="review-bar beside" aria-label={t("desk.review")}>
      <div class="stepper beside">
        {total > 0 && stepper("previous")}
        <span role="status" class={total ? "position" : "outcome"}>
          {total > 0 &&
            t(index ? "desk.position" : "desk.suggestions", { index, total, count: total })}
          {!total && last && t(`desk.did.${last.type}`, { count: last.ids.length })}
        </span>
        {total > 0 && stepper("next")}
        {last && (
          <Button
            class={total ? "icon-button" : "button"}
            action="undo"
            aria-label={t("desk.undo")}
            title={t("command.with_keys", { name: t("desk.undo"), keys: keysLabel("Mod+Z") })}
            onClick={once(() => undo(view))}
          >
            {total ? <Icon name="undo" small /> : t("desk.undo")}
          </Button>
        )}
      </div>
      {total > 0 && (
        <>
          <Switch
            name="display"
            label={t("desk.display")}
            options={DISPLAY_MODES.map((value) => ({
              value,
              label: t(`desk.display.${value}`),
              hint: withKeys(t(`desk.display.${value}Hint`), "review.display"),
            }))}
            value={shownMode}
            onChange={(mode) => view.dispatch({ effects: setDisplayMode.of(mode) })}
          />
          <div class="end beside">
            {all("reject")}
            {all("accept")}
          </div>
        </>
      )}
      {pointer && (
        <Button look="outline pointer" action="unseen" onClick={goToUnseen}>
          <Icon name={pointer.side === "above" ? "up" : "down"} small />
          {t(`desk.${pointer.side}`)}
        </Button>
      )}
    </section>
  );
}
