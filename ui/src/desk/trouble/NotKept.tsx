// Stands in the way of quitting while there are words that neither a file nor the records hold.

import type { JSX } from "preact";
import { request } from "../../engine/client";
import { describe, t } from "../../i18n";
import { Button } from "../../parts/Button";
import { report } from "../../parts/notices";
import { unsavedDrafts } from "../../state/drafts/store";
import { Rescue } from "./Rescue";

interface Props {
  problem: unknown;
  onStay: () => void;
}

export function NotKept({ problem, onStay }: Props): JSX.Element {
  return (
    <div class="card not-kept" role="alert">
      <p>{describe(problem)}</p>
      {unsavedDrafts().map((draft) => (
        <div key={draft.id} class="actions">
          <b>{draft.path.value}</b>
          <Rescue draft={draft} />
        </div>
      ))}
      <div class="actions">
        <Button look="primary" action="stay" onClick={onStay}>
          {t("rescue.stay")}
        </Button>
        <Button
          action="quit-without-saving"
          onClick={() => request({ area: "shell", type: "quit_without_saving" }).catch(report)}
        >
          {t("rescue.quit")}
        </Button>
      </div>
    </div>
  );
}
