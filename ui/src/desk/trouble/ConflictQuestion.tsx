// Asks which text the file is to hold, after another program changed words that were being typed.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { request } from "../../engine/client";
import type { Keep } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Button } from "../../parts/Button";
import { Explanation } from "../../parts/Explanation";
import { scriptOf } from "../../parts/script";
import type { Draft } from "../../state/drafts/draft";

export function ConflictQuestion({ draft }: { draft: Draft }): JSX.Element | null {
  const [problem, setProblem] = useState<unknown>(null);
  const conflict = draft.conflict.value;
  if (!conflict) return null;

  const choose = async (keep: Keep): Promise<void> => {
    setProblem(null);
    await draft.replica.flush();
    await request({ area: "draft", type: "resolve_conflict", draft: draft.id, keep });
    draft.view.peek()?.focus();
  };

  const name = t("desk.conflict.name");
  return (
    <section class="trouble conflict card" lang={language.value} aria-label={name}>
      <p role="alert">
        <b>{t("desk.conflict", { path: draft.path.value })}</b>
      </p>
      <p class="hint">{t("desk.conflict.why")}</p>
      <dl>
        {(["mine", "theirs"] as const).map((side) => (
          <div key={side}>
            <dt class="label">{t(`desk.conflict.${side}`)}</dt>
            <dd lang={scriptOf(conflict[side]) ?? undefined}>
              {conflict[side].trim() || t("desk.conflict.nothing")}
            </dd>
          </div>
        ))}
      </dl>
      <div class="actions">
        {(["mine", "theirs", "both"] as const).map((keep) => (
          <Button
            key={keep}
            look="outline"
            data-keep={keep}
            title={t(`desk.keep.${keep}Hint`)}
            onClick={() => choose(keep).catch(setProblem)}
          >
            {t(`desk.keep.${keep}`)}
          </Button>
        ))}
      </div>
      <Explanation problem={problem} />
    </section>
  );
}
