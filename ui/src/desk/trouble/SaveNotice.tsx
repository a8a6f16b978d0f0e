// Says why a draft is not in its file, for as long as that lasts.

import type { JSX } from "preact";
import { explain, isProblem, language, t } from "../../i18n";
import { Icon } from "../../parts/Icon";
import type { Draft } from "../draft";

export function SaveNotice({ draft }: { draft: Draft }): JSX.Element | null {
  const save = draft.save.value;
  const failure = draft.replica.failure.value ?? (save.type === "failed" ? save : null);
  if (!failure) return null;
  const code = isProblem(failure.problem) ? failure.problem.code : null;
  // A conflict has its own question.
  if (code === "conflict") return null;
  const { advice, detail } = explain(failure.problem);
  const gone = code === "not_found";
  return (
    <div class="trouble failure" role="alert" lang={language.value}>
      <Icon name="warning" />
      <div>
        <p>{gone ? t("desk.gone", { path: draft.path.value }) : advice}</p>
        <p>{t(gone ? "desk.goneKept" : "desk.retrying")}</p>
        {detail && <p class="hint">{detail}</p>}
      </div>
    </div>
  );
}
