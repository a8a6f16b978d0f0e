// Says why a draft is not in its file, for as long as that lasts.

import type { JSX } from "preact";
import { explain, isProblem, language, t } from "../../i18n";
import { Icon } from "../../parts/Icon";
import type { Draft } from "../draft";

export function SaveNotice({ draft }: { draft: Draft }): JSX.Element | null {
  const save = draft.save.value;
  const failure = draft.replica.failure.value ?? (save.type === "failed" ? save : null);
  // A conflict has its own question.
  if (!failure || (isProblem(failure.problem) && failure.problem.code === "conflict")) return null;
  const { advice, detail } = explain(failure.problem);
  return (
    <div class="trouble failure" role="alert" lang={language.value}>
      <Icon name="warning" />
      <div>
        <p>
          {advice} {t("desk.retrying")}
        </p>
        {detail && <p class="hint">{detail}</p>}
      </div>
    </div>
  );
}
