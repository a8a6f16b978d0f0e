// Says that the model's copy of the conversation was made shorter, and lets the summary be read.

import type { JSX } from "preact";
import { t } from "../../i18n";
import type { CompactionPart } from "./arrange";
import { Blocks } from "./Blocks";
import { FoldedLine } from "./Folds";

export function Compacted({ how, blocks }: CompactionPart): JSX.Element {
  const line = t(`compaction.${how}`);
  if (how === "working") return <p class="waiting hint beside compaction">{line}</p>;
  if (how !== "summarised") return <p class="folded-line compaction">{line}</p>;
  return (
    <FoldedLine line={line} kind="compaction">
      <div class="summary">
        <p>{t("compaction.kept")}</p>
        <Blocks blocks={blocks} />
      </div>
    </FoldedLine>
  );
}
