// The line under the page: which file this is, how long it is, and whether it is saved.

import { sendableUpdates } from "@codemirror/collab";
import type { JSX } from "preact";
import { describe, language, t } from "../i18n";
import { Icon } from "../parts/Icon";
import type { Draft } from "./draft";
import { StaleList } from "./review/StaleList";
import { reviewOf } from "./review/state";

export function Status({ draft }: { draft: Draft }): JSX.Element {
  const state = draft.replica.current.value;
  const view = draft.view.value;
  const { stale } = reviewOf(state);
  const save = draft.save.value;
  const failure = draft.replica.failure.value ?? (save.type === "failed" ? save : null);
  const sent = sendableUpdates(state).length === 0;
  const standing = failure ? "failed" : sent ? save.type : "unsaved";
  return (
    <footer class="status" lang={language.value}>
      {failure && (
        <p class="failure" role="alert">
          {describe(failure.problem)} {t("desk.retrying")}
        </p>
      )}
      <div class="facts">
        <span class="path one-line" title={draft.path.value}>
          {draft.path.value}
        </span>
        {view && stale.length > 0 && <StaleList view={view} stale={stale} />}
        <span class="words">{t("desk.words", { count: draft.words.value })}</span>
        <span data-save={standing}>
          {standing !== "unsaved" && <Icon name={failure ? "warning" : "check"} small />}
          {t(`desk.${standing}`)}
        </span>
      </div>
    </footer>
  );
}
