// How a round ended, in plain words, and the way to go on.

import type { JSX } from "preact";
import type { Outcome } from "../../engine/protocol";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";
import { Explanation } from "../../parts/Explanation";
import { Icon } from "../../parts/Icon";
import { focusComposer } from "../../state/sessions/compose";
import { busy, resume } from "../../state/sessions/rounds";
import { SettingsRemedy } from "../connect/SettingsRemedy";
import { dollars } from "../details/amounts";

interface Props {
  ending: Outcome;
  /** Its number, if it can go on: the last round can, and a pass. */
  resumable: number | null;
  /** The model gave no reply. */
  silent: boolean;
  /** Of a whole-manuscript pass. */
  sectionsLeft: number;
}

export function Ending({
  ending,
  resumable: round,
  silent,
  sectionsLeft: count,
}: Props): JSX.Element | null {
  switch (ending.outcome) {
    case "completed":
      return silent ? <p class="notice">{t("ending.silent")}</p> : null;
    case "stopped":
      return (
        <Paused words={t(count > 0 ? "pass.paused" : "ending.stopped", { count })} round={round} />
      );
    case "max_turns":
      return <Paused words={t("ending.max_turns", { limit: ending.limit })} round={round} />;
    case "max_budget":
      return (
        <Paused words={t("ending.max_budget", { limit: dollars(ending.limit) })} round={round} />
      );
    case "stuck":
      return <Paused words={t("ending.stuck")} round={round} />;
    case "refused":
      return (
        <div class="notice">
          <div class="explanation">
            <p>{t("ending.refused")}</p>
            {ending.explanation && <p class="hint">{ending.explanation}</p>}
          </div>
        </div>
      );
    case "failed":
      return (
        <div class="notice failed">
          <Explanation problem={ending.problem} />
          {round !== null && (
            <div class="actions">
              <Resume round={round} action="retry" />
              <SettingsRemedy problem={ending.problem} />
            </div>
          )}
        </div>
      );
  }
}

function Paused({ words, round }: { words: string; round: number | null }): JSX.Element {
  return (
    <p class="notice">
      <Icon name="pause" />
      <span>{words}</span>
      {round !== null && <Resume round={round} action="continue" />}
    </p>
  );
}

function Resume({ round, action }: { round: number; action: "continue" | "retry" }): JSX.Element {
  return (
    <Button
      look="outline"
      action={action}
      disabled={busy.value}
      onClick={() => {
        focusComposer();
        void resume(round);
      }}
    >
      {t(`ending.${action}`)}
    </Button>
  );
}
