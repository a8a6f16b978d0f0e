// The prompts that wait for the shown session's round, above the composer.

import { useComputed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../i18n";
import { Button, IconButton } from "../../parts/Button";
import { Explanation } from "../../parts/Explanation";
import { GrowingText } from "../../parts/GrowingText";
import { belongsToInputMethod } from "../../parts/ime";
import { focusComposer, putBack } from "../../state/sessions/compose";
import {
  amend,
  drop,
  isLost,
  type Queued,
  queue,
  release,
  takeOrphans,
} from "../../state/sessions/queue";
import { busy } from "../../state/sessions/rounds";
import { shownSession } from "../../state/sessions/store";
import { Quoted } from "../conversation/SentPrompt";
import { Chip } from "./Chip";

export function Queue(): JSX.Element | null {
  const waiting = useComputed(() =>
    queue.value.filter((it) => it.session === shownSession.value),
  ).value;
  const list = useRef<HTMLOListElement>(null);

  useSignalEffect(() => {
    for (const { prompt, files } of takeOrphans()) putBack(prompt, files);
  });
  useLayoutEffect(() => {
    list.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [waiting.length]);

  if (waiting.length === 0) return null;
  return (
    <ol ref={list} class="queue" aria-label={t("queue.name")} aria-live="polite">
      {waiting.map((queued) => (
        <Waiting key={queued.id} queued={queued} />
      ))}
    </ol>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  const leaves = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
  if (!leaves || belongsToInputMethod(event)) return;
  event.preventDefault();
  focusComposer();
}

function Waiting({ queued }: { queued: Queued }): JSX.Element {
  const { id, prompt, selection, files, state, editing, problem } = queued;
  const lost = isLost(queued);
  const label = editing && state === "waiting" ? "editing" : state;
  return (
    <li data-state={state}>
      <header>
        <span class="hint">
          {t(`queue.${label}`)}
          {queued.mode === "plan" && ` · ${t("composer.plan")}`}
        </span>
        {state === "held" && (
          <Button
            class="quiet"
            action="send-queued"
            disabled={lost}
            onClick={() => {
              focusComposer();
              release(id);
            }}
          >
            {t(busy.value ? "composer.queue" : "composer.send")}
          </Button>
        )}
        <IconButton
          icon="close"
          small
          label={t("queue.remove")}
          action="remove-queued"
          disabled={state === "sending"}
          onClick={() => {
            focusComposer();
            drop(id);
          }}
        />
      </header>
      <GrowingText
        value={prompt}
        aria-label={t("queue.prompt")}
        title={t("queue.prompt")}
        readOnly={state === "sending"}
        onKeyDown={onKeyDown}
        onText={(text) => amend(id, { prompt: text })}
        onFocus={() => amend(id, { editing: true })}
        // A writer who turns to another window in mid-sentence has not finished.
        onBlur={({ target }) => amend(id, { editing: target === document.activeElement })}
      />
      {selection && (
        <Chip
          icon="lines"
          text={selection.opening}
          removal={t("composer.clear_selection")}
          onRemove={() => amend(id, { selection: null })}
        />
      )}
      {files.map(({ name }, place) => (
        <Quoted key={place} icon="paperclip" text={name} />
      ))}
      {lost && (
        <p class="hint" role="alert">
          {t("queue.lost")}
        </p>
      )}
      <Explanation problem={problem} />
    </li>
  );
}
