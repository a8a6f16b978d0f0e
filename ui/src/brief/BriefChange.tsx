// A change to the brief, where it happened in the thread, and the way to take it back.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { focusComposer } from "../composer/compose";
import { t } from "../i18n";
import { report } from "../parts/notices";
import { langOf } from "../parts/script";
import { linesChanged, undone } from "./change";
import { brief, owner, setBrief } from "./store";

export function BriefChange({ before, after }: { before: string; after: string }): JSX.Element {
  const changes = linesChanged(before, after);
  const stands = useComputed(() => {
    const text = brief.value?.text;
    return text === undefined || undone(text, changes) !== text;
  }).value;

  function undo(): void {
    if (!brief.value) return;
    focusComposer();
    setBrief(owner.value, undone(brief.value.text, changes)).catch(report);
  }

  return (
    <div class="brief-change">
      <header>
        <span>{t(stands ? "brief.changed" : "brief.superseded")}</span>
        {stands && (
          <button type="button" class="quiet" data-action="undo-brief" onClick={undo}>
            {t("brief.undo")}
          </button>
        )}
      </header>
      {changes.map((line, place) => (
        <p key={place} lang={langOf(line.after)}>
          {line.before && !/[:：]\s*$/.test(line.before) && <del>{line.before}</del>}
          <ins>{line.after}</ins>
        </p>
      ))}
    </div>
  );
}
