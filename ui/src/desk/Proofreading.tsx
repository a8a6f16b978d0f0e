// Proofreading on the status line: its button, then its progress, then its result in words.

import type { JSX } from "preact";
import type { DraftId } from "../engine/protocol";
import { language, t } from "../i18n";
import { Button } from "../parts/Button";
import { withKeys } from "../state/commands";
import { check, proofread, stopProofreading } from "../state/proofreading";

function resultOf(found: number, stopped: boolean): string {
  if (found)
    return t(stopped ? "desk.proofread.foundSoFar" : "desk.proofread.found", { count: found });
  return t(stopped ? "desk.proofread.stopped" : "desk.proofread.nothing");
}

export function Proofreading({ draft }: { draft: DraftId }): JSX.Element {
  const now = check.value?.draft === draft ? check.value : null;
  const running = now?.type === "running";
  return (
    <span class="proofreading beside">
      <span role="status">
        {running && t("desk.proofread.running")}
        {now?.type === "finished" && resultOf(now.found, now.stopped)}
      </span>
      {running && now.share > 0 && (
        <span class="share">{now.share.toLocaleString(language.value, { style: "percent" })}</span>
      )}
      <Button
        action={running ? "stop-proofreading" : "proofread"}
        title={running ? undefined : withKeys(t("desk.proofread.hint"), "proofread.start")}
        onClick={running ? stopProofreading : proofread}
      >
        {t(running ? "desk.proofread.stop" : "desk.proofread")}
      </Button>
    </span>
  );
}
