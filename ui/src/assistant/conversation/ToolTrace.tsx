// A round's tool calls: one muted line, which opens into a row for each.

import type { JSX } from "preact";
import type { DraftId, SuggestionId, ToolUse } from "../../engine/protocol";
import { t } from "../../i18n";
import { Icon } from "../../parts/Icon";
import { report } from "../../parts/notices";
import { langOf } from "../../parts/script";
import { openDraft, showSuggestion } from "../../state/drafts/store";
import { drafts } from "../../state/workspace";
import type { Call } from "./arrange";
import { FoldedLine, Paged } from "./Folds";
import { describeCall, summarize } from "./summary";

const MOST_TRIED = 20;

export function ToolTrace({ tools, trimmed }: { tools: Call[]; trimmed: boolean }): JSX.Element {
  const line = [tools.length > 0 && summarize(tools), trimmed && t("trace.trimmed")];
  return (
    <FoldedLine line={line.filter(Boolean).join(" · ")} kind="trace">
      <Paged items={tools}>{(tool) => <Row key={tool.id} tool={tool} />}</Paged>
      {trimmed && <p class="detail">{t("compaction.trimmed")}</p>}
    </FoldedLine>
  );
}

/** Some may be decided already. Shown last to first, the first that is not stays current. */
async function jumpTo(draft: DraftId, suggestions: SuggestionId[]): Promise<void> {
  await openDraft(draft);
  for (const id of suggestions.slice(0, MOST_TRIED).reverse()) showSuggestion(id);
}

function Row({ tool }: { tool: ToolUse }): JSX.Element {
  const { status, detail, suggestions, target } = tool;
  const failed = status === "failed";
  const draft = suggestions.length > 0 && drafts.value.find(({ path }) => path === target);
  const words = (
    <>
      <span class="call beside">
        {failed && <Icon name="warning" />}
        {describeCall(tool)}
        {draft && <Icon name="arrow" />}
      </span>
      {detail && (
        <span class="detail" lang={langOf(detail)} title={failed ? detail : undefined}>
          {failed ? t("tool.told", { detail }) : detail}
        </span>
      )}
    </>
  );
  if (!draft) return <li data-status={status}>{words}</li>;
  return (
    <li data-status={status}>
      <button type="button" onClick={() => jumpTo(draft.id, suggestions).catch(report)}>
        {words}
      </button>
    </li>
  );
}
