// A change to the brief, where it happened in the thread, and the way to take it back.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { request } from "../../engine/client";
import type { SessionId } from "../../engine/protocol";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";
import { report } from "../../parts/notices";
import { langOf } from "../../parts/script";
import { focusComposer } from "../../state/sessions/compose";
import { linesChanged } from "./change";
import { brief } from "./store";

interface Props {
  session: SessionId;
  before: string;
  after: string;
}

export function BriefChange({ session, before, after }: Props): JSX.Element {
  const changes = linesChanged(before, after);
  const stands = useComputed(() => {
    const lines = brief.value?.text.split("\n");
    return !lines || changes.some((change) => lines.includes(change.after));
  }).value;

  function undo(): void {
    focusComposer();
    request({ area: "session", type: "undo_brief", session, before, after }).catch(report);
  }

  return (
    <div class="brief-change">
      <header class="beside">
        <span>{t(stands ? "brief.changed" : "brief.superseded")}</span>
        {stands && (
          <Button class="quiet" action="undo-brief" onClick={undo}>
            {t("brief.undo")}
          </Button>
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
