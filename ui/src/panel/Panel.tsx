// The right column: the session's title, its conversation or the list of sessions, and the composer.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Composer } from "../composer/Composer";
import { focusComposer } from "../composer/compose";
import { Thread } from "../conversation/Thread";
import { SessionMenu } from "../details/SessionMenu";
import type { SessionId } from "../engine/protocol";
import { t } from "../i18n";
import { useEscape } from "../parts/escape";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";
import { OneLine } from "../parts/OneLine";
import { busy } from "../sessions/rounds";
import { SessionList } from "../sessions/SessionList";
import { sessions, shown, showSession } from "../sessions/store";
import { Beginning } from "./Beginning";
import "./panel.css";

export function Panel({ hidden }: { hidden: boolean }): JSX.Element {
  const listing = useSignal(false);
  const toggle = useRef<HTMLButtonElement>(null);
  const title = sessions.value.find(({ id }) => id === shown.value)?.title;

  // A prompt sent from beneath the list brings its conversation back.
  useSignalEffect(() => {
    if (busy.value) listing.value = false;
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

  return (
    <aside class="panel" hidden={hidden} aria-label={t("panel.name")}>
      <header class="bar">
        <button
          ref={toggle}
          type="button"
          class="session-title"
          title={t("sessions.name")}
          aria-expanded={listing.value}
          data-action="sessions"
          onClick={() => {
            listing.value = !listing.value;
          }}
        >
          {title && <span class="label">{t("sessions.label")}</span>}
          <OneLine text={title ?? t("sessions.new")} />
          <Icon name={listing.value ? "up" : "down"} small />
        </button>
        {shown.value !== null && <SessionMenu key={shown.value} session={shown.value} />}
        <IconButton
          icon="plus"
          label={t("sessions.new")}
          data-action="new-session"
          onClick={() => pick(null)}
        />
      </header>
      {listing.value && <SessionList onPick={pick} />}
      <div class="session" hidden={listing.value}>
        {shown.value === null ? <Beginning /> : <Thread key={shown.value} session={shown.value} />}
      </div>
      <Composer />
    </aside>
  );
}
