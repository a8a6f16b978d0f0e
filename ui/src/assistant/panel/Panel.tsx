// The right column: the brief, the conversation or the list of sessions, and the composer.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { SessionId } from "../../engine/protocol";
import { t } from "../../i18n";
import { IconButton } from "../../parts/Button";
import { useEscape } from "../../parts/escape";
import { setTo } from "../../parts/signals";
import { attach, carriesFiles } from "../../state/sessions/attachments";
import { focusComposer } from "../../state/sessions/compose";
import { passOpen } from "../../state/sessions/pass";
import { busy } from "../../state/sessions/rounds";
import { sessions, shownSession, showSession, workspacesOpened } from "../../state/sessions/store";
import { connection } from "../../state/settings";
import { BriefBody, BriefLine } from "../brief/Brief";
import { brief, briefSource, briefView, loadBrief } from "../brief/store";
import { Composer } from "../composer/Composer";
import { Queue } from "../composer/Queue";
import { Thread } from "../conversation/Thread";
import { PassSheet } from "../pass/PassSheet";
import { listing, SessionList } from "./SessionList";
import { SessionMenu } from "./SessionMenu";
import { Welcome } from "./Welcome";
import "./commands";

export function Panel({ hidden }: { hidden: boolean }): JSX.Element {
  const dropping = useSignal(false);
  const toggle = useRef<HTMLButtonElement>(null);
  /** Nothing stands above the welcome of a first run. */
  const begun = connection.value !== null || sessions.value.length > 0;

  // A prompt sent from beneath the list brings its conversation back.
  useSignalEffect(() => {
    if (busy.value) listing.value = false;
  });
  useSignalEffect(() => {
    void [briefSource.value, workspacesOpened.value];
    brief.value = null;
    briefView.value = "line";
    void loadBrief();
  });

  function pick(id: SessionId | null): void {
    listing.value = false;
    void showSession(id);
    focusComposer();
  }

  useEscape(listing.value && !hidden, () => {
    listing.value = false;
    toggle.current?.focus();
  });

  function onDrag(event: DragEvent): void {
    const { type, dataTransfer } = event;
    if (!dataTransfer || !carriesFiles(dataTransfer)) return;
    event.preventDefault();
    dropping.value = type === "dragover";
    if (type !== "drop") return;
    attach(dataTransfer.files);
    focusComposer();
  }

  return (
    <aside
      class={dropping.value ? "panel pane dropping" : "panel pane"}
      hidden={hidden}
      aria-label={t("panel.name")}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      {begun && (
        <header class="bar">
          {listing.value ? <h2 class="label heading">{t("sessions.name")}</h2> : <BriefLine />}
          <IconButton
            icon="plus"
            label={t("sessions.new")}
            action="new-session"
            hidden={shownSession.value === null && !listing.value}
            onClick={() => pick(null)}
          />
          <IconButton
            ref={toggle}
            icon="sessions"
            label={t("sessions.name")}
            aria-pressed={listing.value}
            action="sessions"
            onClick={setTo(listing, !listing.value)}
          />
          <SessionMenu key={shownSession.value} session={shownSession.value} />
        </header>
      )}
      {listing.value && <SessionList onPick={pick} />}
      <div class="session pane" hidden={listing.value}>
        <BriefBody source={briefSource.value} />
        {shownSession.value === null ? (
          <Welcome />
        ) : (
          <Thread key={shownSession.value} session={shownSession.value} />
        )}
        <Queue />
      </div>
      <Composer />
      {passOpen.value && <PassSheet />}
    </aside>
  );
}
