// What the window has to say that belongs to no one part of it.

import type { JSX } from "preact";
import { NotKept } from "../desk/trouble/NotKept";
import { describe, isProblem, t } from "../i18n";
import { Button, IconButton } from "../parts/Button";
import { dismiss, notices, shownToast } from "../parts/notices";
import { setTo } from "../parts/signals";
import { quitProblem } from "./quit";

export function Notices(): JSX.Element {
  const toast = shownToast.value;
  return (
    <div class="notices">
      {notices.value.map((notice) => (
        <Notice key={notice} text={notice} onDismiss={() => dismiss(notice)} />
      ))}
      {quitProblem.value !== null && <QuitProblem problem={quitProblem.value} />}
      <div class={toast ? "card toast" : "spoken"} role="status">
        <p>{toast?.sentence}</p>
        {toast?.offer && <Button onClick={toast.offer.run}>{toast.offer.label}</Button>}
      </div>
    </div>
  );
}

function QuitProblem({ problem }: { problem: unknown }): JSX.Element {
  const stay = setTo(quitProblem, null);
  if (isProblem(problem) && problem.code === "not_kept")
    return <NotKept problem={problem} onStay={stay} />;
  return <Notice text={t("app.held_up", { problem: describe(problem) })} onDismiss={stay} />;
}

function Notice({ text, onDismiss }: { text: string; onDismiss: () => void }): JSX.Element {
  return (
    <div class="card" role="alert">
      <p>{text}</p>
      <IconButton icon="close" small label={t("app.dismiss")} onClick={onDismiss} />
    </div>
  );
}
