// Says which facts a suggestion changes, and whether it is half of a move.

import type { JSX } from "preact";
import type { MoveHalf, Warning } from "../../engine/protocol";
import { t } from "../../i18n";
import { Icon } from "../../parts/Icon";

/** Whether a piece of text comes, goes, or gives way to another. */
export function verbFor(change: { old: string; new: string }): "adds" | "drops" | "changes" {
  if (!change.old) return "adds";
  return change.new ? "changes" : "drops";
}

function sentence({ kind, ...change }: Warning): string {
  const verb = verbFor(change);
  if (kind === "cut" || kind === "opposite") return t(`desk.warning.${kind}`, change);
  const hardens = kind === "hedge" && verb === "changes";
  const fact = t(`desk.fact.${kind}`);
  return t(`desk.warning.${hardens ? "hardens" : verb}`, { ...change, kind: fact });
}

function halfSentence({ cuts, alone, elsewhere, words }: MoveHalf): string {
  const other = alone ? "alone" : elsewhere ? "elsewhere" : "here";
  return t(`desk.half.${cuts ? "cuts" : "adds"}.${other}`, { words, draft: elsewhere ?? "" });
}

interface Props {
  warnings: readonly Warning[];
  halves: readonly MoveHalf[];
}

export function Warnings({ warnings, halves }: Props): JSX.Element {
  const facts = [...warnings, ...halves.flatMap((half) => half.warnings)];
  return (
    <ul>
      {[...new Set([...facts.map(sentence), ...halves.map(halfSentence)])].map((words) => (
        <li key={words} class="warning">
          <Icon name="warning" />
          <span>{words}</span>
        </li>
      ))}
    </ul>
  );
}
