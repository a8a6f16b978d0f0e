// A round's tool calls: one muted line, which opens into a row for each.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { drafts } from "../app/workspace";
import { openDraft, showSuggestion } from "../desk";
import type { DraftId, SuggestionId, ToolUse } from "../engine/protocol";
import { t } from "../i18n";
import { Icon } from "../parts/Icon";
import { report } from "../parts/notices";
import { langOf } from "../parts/script";
import { describeCall, summarize } from "./summary";

const MOST_TRIED = 20;

export function Trace({ tools }: { tools: (ToolUse & { id: number })[] }): JSX.Element {
  const open = useSignal(false);
  return (
    <details
      class="trace"
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary>
        <span class="one-line">{summarize(tools)}</span>
        <Icon name="right" />
      </summary>
      <ul>{open.value && tools.map((tool) => <Call key={tool.id} tool={tool} />)}</ul>
    </details>
  );
}

/** Some may be settled already. Shown last to first, the first that is not stays current. */
async function jumpTo(draft: DraftId, suggestions: SuggestionId[]): Promise<void> {
  await openDraft(draft);
  for (const id of suggestions.slice(0, MOST_TRIED).reverse()) showSuggestion(id);
}

function Call({ tool }: { tool: ToolUse }): JSX.Element {
  const draft =
    tool.suggestions.length > 0 && drafts.value.find(({ path }) => path === tool.target);
  const words = (
    <>
      <span class="call">
        {tool.status === "failed" && <Icon name="warning" />}
        {describeCall(tool)}
        {draft && <Icon name="arrow" />}
      </span>
      {tool.detail && (
        <span
          class="detail"
          lang={langOf(tool.detail)}
          title={tool.status === "failed" ? tool.detail : undefined}
        >
          {tool.status === "failed" ? t("tool.told", { detail: tool.detail }) : tool.detail}
        </span>
      )}
    </>
  );
  return (
    <li data-status={tool.status}>
      {draft ? (
        <button type="button" onClick={() => jumpTo(draft.id, tool.suggestions).catch(report)}>
          {words}
        </button>
      ) : (
        words
      )}
    </li>
  );
}
