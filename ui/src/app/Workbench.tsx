// The two columns of an open workspace: desk and conversation, or a comparison and its versions.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { Desk, openDraftId } from "../desk";
import { shown } from "../desk/drafts";
import { Comparison } from "../history/Comparison";
import { closeHistory, History } from "../history/store";
import { Versions } from "../history/Versions";
import { t } from "../i18n";
import { Panel } from "../panel/Panel";
import { historyOpen, panelOpen, showConversation } from "../panel/state";
import { IconButton } from "../parts/IconButton";

export function Workbench(): JSX.Element {
  const history = useComputed(() =>
    historyOpen.value && openDraftId.value !== null ? new History(openDraftId.value) : null,
  ).value;
  const draft = shown.value;
  const compared = history?.compared.value;
  const talking = panelOpen.value && !history;

  const actions = (
    <>
      <IconButton
        icon="history"
        label={t("history.name")}
        aria-pressed={history !== null}
        data-action="history"
        disabled={!draft}
        onClick={() => {
          if (history) closeHistory();
          else historyOpen.value = true;
        }}
      />
      <IconButton
        icon="panel"
        label={t(talking ? "app.hide_panel" : "app.show_panel")}
        aria-expanded={talking}
        data-action="toggle-panel"
        onClick={() => {
          if (talking) panelOpen.value = false;
          else showConversation();
        }}
      />
    </>
  );
  return (
    <>
      {draft && compared ? (
        <Comparison {...compared} draft={draft} actions={actions} />
      ) : (
        <Desk actions={actions} />
      )}
      <Panel hidden={!talking} />
      {draft && history && <Versions key={draft.id} history={history} path={draft.path.value} />}
    </>
  );
}
