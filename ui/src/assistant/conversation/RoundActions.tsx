// A round's quiet controls, Undo and Reword, with what they ask and what they report.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DraftId, SessionId, UndoCounts } from "../../engine/protocol";
import { t } from "../../i18n";
import { Button, IconButton } from "../../parts/Button";
import { useEscape } from "../../parts/escape";
import { report } from "../../parts/notices";
import { setTo, setter } from "../../parts/signals";
import { busy } from "../../state/sessions/rounds";
import { transcript } from "../../state/sessions/store";
import { lastRound } from "../../state/sessions/transcript";
import type { Prompt } from "./arrange";
import { acceptedIn, reword, undoRound } from "./rewind";

interface Props {
  session: SessionId;
  round: number;
  prompt: Prompt;
  /** The round went through a manuscript section by section. */
  wasPass: boolean;
  /** The round made suggestions. */
  edited: boolean;
  /** The pointer or the focus is on the round. */
  active: boolean;
}

export function RoundActions(props: Props): JSX.Element | null {
  const { session, round, prompt, wasPass, edited, active } = props;
  const changed = useSignal<DraftId[]>([]);
  const undone = useSignal<UndoCounts | null>(null);
  /** How many later rounds Reword would take with it, while the writer is being asked. */
  const later = useSignal<number | null>(null);
  const acting = useRef(false);
  const rewordButton = useRef<HTMLButtonElement>(null);
  const cancelButton = useRef<HTMLButtonElement>(null);
  const idle = !busy.value;

  useLayoutEffect(() => {
    if (!idle) {
      later.value = null;
      undone.value = null;
    }
    if (!active || !idle || !edited) return;
    acceptedIn(session, round).then(
      setter(changed),
      // A passing pointer is no occasion for a notice.
      () => {},
    );
  }, [active, idle]);

  useLayoutEffect(() => cancelButton.current?.focus(), [later.value]);

  function cancel(): void {
    later.value = null;
    rewordButton.current?.focus();
  }
  useEscape(later.value !== null, cancel);

  /** A double click must not act twice. */
  const once = (act: () => Promise<void>) => async (): Promise<void> => {
    if (acting.current) return;
    acting.current = true;
    await act().catch(report);
    acting.current = false;
  };
  const rewind = once(() => reword(session, round, prompt, wasPass));
  const undo = once(async () => {
    undone.value = await undoRound(session, round, changed.value);
  });

  if (!idle) return null;
  return (
    <>
      <div class="round-actions">
        <Button
          ref={rewordButton}
          class="quiet"
          title={t("round.reword_hint")}
          action="reword"
          onClick={() => {
            later.value = lastRound(transcript.value) - round;
          }}
        >
          {t("round.reword")}
        </Button>
        {changed.value.length > 0 && (
          <Button class="quiet" title={t("round.undo_hint")} action="undo-round" onClick={undo}>
            {t("round.undo")}
          </Button>
        )}
      </div>
      {later.value !== null && (
        <div class="aside card">
          <p role="alert">
            {t(later.value > 0 ? "round.reword_confirm" : "round.reword_last", {
              count: later.value,
            })}
          </p>
          <div class="actions">
            <Button look="outline" action="confirm-reword" onClick={rewind}>
              {t("round.reword")}
            </Button>
            <Button ref={cancelButton} action="cancel" onClick={cancel}>
              {t("app.cancel")}
            </Button>
          </div>
        </div>
      )}
      {undone.value && (
        <div class="aside card undone">
          <p role="status">{describeUndone(undone.value)}</p>
          <IconButton icon="close" small label={t("app.dismiss")} onClick={setTo(undone, null)} />
        </div>
      )}
    </>
  );
}

function describeUndone({ proposed, skipped }: UndoCounts): string {
  const sentences = [
    proposed > 0 && t("round.undone", { count: proposed }),
    skipped > 0 && t("round.undo_skipped", { count: skipped }),
  ];
  return sentences.filter(Boolean).join(t("app.sentence_gap")) || t("round.undo_nothing");
}
