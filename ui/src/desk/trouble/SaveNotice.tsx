// Says why a draft is not in its file, for as long as that lasts.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { request } from "../../engine/client";
import { explain, isProblem, language, t } from "../../i18n";
import { Button } from "../../parts/Button";
import { Icon } from "../../parts/Icon";
import { report } from "../../parts/notices";
import type { Draft } from "../../state/drafts/draft";
import { EncodingChooser } from "./EncodingChooser";
import { Rescue } from "./Rescue";

/** The text was kept as a version when its file went, unless there was none. */
async function bringBack({ id, view }: Draft): Promise<void> {
  const [last] = await request({ area: "history", type: "list", draft: id });
  if (last) await request({ area: "history", type: "restore", draft: id, version: last.id });
  view.peek()?.focus();
}

async function keepPage({ id, replica, view }: Draft): Promise<void> {
  await replica.flush();
  await request({ area: "draft", type: "resolve_conflict", draft: id, keep: "mine" });
  view.peek()?.focus();
}

/** The page has its text, and the file has bytes that cannot be read. */
function Undecodable({ draft }: { draft: Draft }): JSX.Element {
  const [choosing, setChoosing] = useState(false);
  const path = draft.path.value;
  if (choosing)
    return <EncodingChooser id={draft.id} path={path} onBack={() => setChoosing(false)} />;
  return (
    <div class="trouble failure" role="alert" lang={language.value}>
      <Icon name="warning" />
      <div>
        <p>{t("encoding.changed", { path })}</p>
        <p>{t("encoding.changed_kept")}</p>
        <div class="actions">
          <Button look="outline" action="choose-encoding" onClick={() => setChoosing(true)}>
            {t("encoding.choose")}
          </Button>
          <Button look="outline" action="keep-page" onClick={() => keepPage(draft).catch(report)}>
            {t("encoding.keep_mine")}
          </Button>
        </div>
      </div>
    </div>
  );
}

export function SaveNotice({ draft }: { draft: Draft }): JSX.Element | null {
  const save = draft.save.value;
  const failure = draft.replica.failure.value ?? (save.type === "failed" ? save : null);
  if (!failure) return null;
  const code = isProblem(failure.problem) ? failure.problem.code : null;
  // A conflict has its own question.
  if (code === "conflict") return null;
  if (code === "undecodable") return <Undecodable key={draft.id} draft={draft} />;
  const { advice, detail } = explain(failure.problem);
  const gone = code === "not_found";
  return (
    <div class="trouble failure" role="alert" lang={language.value}>
      <Icon name="warning" />
      <div>
        <p>{gone ? t("desk.gone", { path: draft.path.value }) : advice}</p>
        <p>{t(gone ? "desk.goneKept" : "desk.retrying")}</p>
        {detail && <p class="hint">{detail}</p>}
        {!gone && (
          <div class="actions">
            <Rescue draft={draft} />
          </div>
        )}
      </div>
      {gone && draft.replica.current.value.doc.length > 0 && (
        <Button action="bring-back" onClick={() => bringBack(draft).catch(report)}>
          {t("desk.restoreFile")}
        </Button>
      )}
    </div>
  );
}
