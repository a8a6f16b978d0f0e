// The workspace's sessions, to reopen, rename and delete.

import { signal, useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SessionEntry, SessionId } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Button, IconButton } from "../../parts/Button";
import { daysAgo } from "../../parts/days";
import { NameField } from "../../parts/NameField";
import { report } from "../../parts/notices";
import { OneLine } from "../../parts/OneLine";
import {
  deleteSession,
  isWorking,
  renameSession,
  sessions,
  shownSession,
} from "../../state/sessions/store";
import { loadBrief } from "../brief/store";

/** The list is in the conversation's place. */
export const listing = signal(false);

interface Props {
  onPick: (id: SessionId) => void;
}

export function SessionList({ onPick }: Props): JSX.Element {
  return (
    <section class="scroll sessions" aria-label={t("sessions.name")}>
      <ul>
        {sessions.value.map((session) => (
          <Session key={session.id} session={session} onPick={onPick} />
        ))}
      </ul>
      {sessions.value.length === 0 && <p class="hint">{t("sessions.empty")}</p>}
    </section>
  );
}

function when(time: number): string {
  const date = new Date(time);
  if (daysAgo(time) === 0) return date.toLocaleString(language.value, { timeStyle: "short" });
  return date.toLocaleString(language.value, { dateStyle: "medium" });
}

type Doing = "nothing" | "renaming" | "deleting";

function Session({ session, onPick }: Props & { session: SessionEntry }): JSX.Element {
  const { id, title, rounds, updated } = session;
  const doing = useSignal<Doing>("nothing");
  const live = useComputed(() => isWorking(id));
  const row = useRef<HTMLLIElement>(null);
  const touched = useRef(false);

  const turnTo = (next: Doing) => (): void => {
    touched.current = true;
    doing.value = next;
  };
  const finish = turnTo("nothing");
  const remove = (): Promise<void> => deleteSession(id).then(loadBrief, report);

  // The control that had the focus is gone, so the keyboard goes on from this row.
  useLayoutEffect(() => {
    if (!touched.current || doing.value === "renaming") return;
    row.current?.querySelector<HTMLElement>("[data-action=cancel], .open")?.focus();
  }, [doing.value]);

  if (doing.value === "renaming") {
    return (
      <li ref={row} class="renaming beside">
        <NameField
          label={t("sessions.title")}
          initial={title}
          onName={(name) => renameSession(id, name).then(finish, report)}
          onCancel={finish}
        />
      </li>
    );
  }
  if (doing.value === "deleting") {
    return (
      <li ref={row} class="deleting">
        <OneLine text={title} />
        <p class="hint" role="alert">
          {t(live.value ? "sessions.confirm_working" : "sessions.confirm")}
        </p>
        <div class="actions">
          <Button look="outline" action="confirm-delete" onClick={remove}>
            {t("sessions.confirm_delete")}
          </Button>
          <Button action="cancel" onClick={finish}>
            {t("app.cancel")}
          </Button>
        </div>
      </li>
    );
  }
  return (
    <li ref={row} class="beside" aria-current={shownSession.value === id}>
      <button type="button" class="open" onClick={() => onPick(id)}>
        <OneLine text={title} />
        <span class="hint">
          {t("sessions.rounds", { count: rounds })} ·{" "}
          {live.value ? <b>{t("sessions.working")}</b> : when(updated)}
        </span>
      </button>
      <IconButton
        icon="pencil"
        label={t("sessions.rename", { title })}
        action="rename"
        onClick={turnTo("renaming")}
      />
      <IconButton
        icon="bin"
        label={t("sessions.delete", { title })}
        action="delete"
        onClick={turnTo("deleting")}
      />
    </li>
  );
}
