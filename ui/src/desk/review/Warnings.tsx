// Says which facts a suggestion changes.

import type { JSX } from "preact";
import type { Warning } from "../../engine/protocol";
import { t } from "../../i18n";
import { Icon } from "../../parts/Icon";

/** Whether a piece of text comes, goes, or gives way to another. */
export function verbFor(change: { old: string; new: string }): "adds" | "drops" | "changes" {
  if (!change.old) return "adds";
  return change.new ? "changes" : "drops";
}

function sentence(warning: Warning): string {
  const verb = verbFor(warning);
  const values = { ...warning, kind: t(`desk.fact.${warning.kind}`) };
  const hardens = warning.kind === "hedge" && verb === "changes";
  return t(`desk.warning.${hardens ? "hardens" : verb}`, values);
}

export function Warnings({ warnings }: { warnings: readonly Warning[] }): JSX.Element {
  return (
    <ul>
      {[...new Set(warnings.map(sentence))].map((words) => (
        <li key={words} class="warning">
          <Icon name="warning" />
          <span>{words}</span>
        </li>
      ))}
    </ul>
  );
}
