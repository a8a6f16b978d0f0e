// The two columns of an open workspace: desk and conversation, or a comparison and its versions.

import type { JSX } from "preact";
import { Panel } from "../assistant/panel/Panel";
import { Desk } from "../desk/Desk";
import { t } from "../i18n";
import { IconButton } from "../parts/Button";
import { lazy } from "../parts/lazy";
import { withKeys } from "../state/commands";
import { openDraftId, shownDraft } from "../state/drafts/store";
import {
  comparing,
  conversationShown,
  historyShown,
  toggleConversation,
  toggleHistory,
} from "../state/panes";

const History = lazy(async () => (await import("../desk/history/History")).History);

export function Workbench(): JSX.Element {
  const draft = historyShown.value ? openDraftId.value : null;
  return (
    <>
      {!comparing.value && <Desk actions={<Actions />} />}
      {draft !== null && <History key={draft} actions={<Actions />} />}
      <Panel hidden={!conversationShown.value} />
    </>
  );
}

function Actions(): JSX.Element {
  const talking = conversationShown.value;
  const toggle = t(talking ? "app.hide_panel" : "app.show_panel");
  return (
    <>
      <IconButton
        icon="history"
        label={t("history.name")}
        title={withKeys(t("history.name"), "view.history")}
        aria-pressed={historyShown.value}
        action="history"
        disabled={shownDraft.value === null}
        onClick={toggleHistory}
      />
      <IconButton
        icon="panel"
        label={toggle}
        title={withKeys(toggle, "view.conversation")}
        aria-expanded={talking}
        action="toggle-panel"
        onClick={toggleConversation}
      />
    </>
  );
}
