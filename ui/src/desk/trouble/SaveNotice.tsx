// Says why a draft is not in its file, for as long as that lasts.

import type { JSX } from "preact";
import { request } from "../../engine/client";
import { explain, isProblem, language, t } from "../../i18n";
import { Icon } from "../../parts/Icon";
import { report } from "../../parts/notices";
import type { Draft } from "../draft";

/** The text was kept as a version when its file went, unless there was none. */
async function bringBack({ id, view }: Draft): Promise<void> {
  const [last] = await request({ area: "history", type: "list", draft: id });
  if (last) await request({ area: "history", type: "restore", draft: id, version: last.id });
  view.peek()?.focus();
}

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
      {gone && draft.replica.current.value.doc.length > 0 && (
        <button
          type="button"
          class="button"
          data-action="bring-back"
          onClick={() => bringBack(draft).catch(report)}
        >
          {t("desk.restoreFile")}
        </button>
      )}
    </div>
  );
}
