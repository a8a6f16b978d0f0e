// How a round ended, in plain words, and the way to go on.

import type { JSX } from "preact";
import { focusComposer } from "../composer/compose";
import { dollars } from "../details/amounts";
import type { Outcome } from "../engine/protocol";
import { t } from "../i18n";
import { Explanation } from "../parts/Explanation";
import { Icon } from "../parts/Icon";
import { busy, resume } from "../sessions/rounds";
import { SettingsRemedy } from "../settings/SettingsRemedy";

interface Props {
  ending: Outcome;
  /** Only the last round can go on. */
  last: boolean;
  /** The model gave no reply. */
  silent: boolean;
  /** Of a whole-manuscript pass. */
  sectionsLeft: number;
}

export function Ending({ ending, last, silent, sectionsLeft: count }: Props): JSX.Element | null {
  switch (ending.outcome) {
    case "completed":
      return silent ? <p class="notice">{t("ending.silent")}</p> : null;
    case "stopped":
      return (
        <Paused words={t(count > 0 ? "pass.paused" : "ending.stopped", { count })} last={last} />
      );
    case "max_turns":
      return <Paused words={t("ending.max_turns", { limit: ending.limit })} last={last} />;
    case "max_budget":
      return (
        <Paused words={t("ending.max_budget", { limit: dollars(ending.limit) })} last={last} />
      );
    case "stuck":
      return <Paused words={t("ending.stuck")} last={last} />;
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
          {last && (
            <div class="actions">
              <Resume action="retry" />
              <SettingsRemedy problem={ending.problem} />
            </div>
          )}
        </div>
      );
  }
}

function Paused({ words, last }: { words: string; last: boolean }): JSX.Element {
  return (
    <p class="notice">
      <Icon name="pause" />
      <span>{words}</span>
      {last && <Resume action="continue" />}
    </p>
  );
}

function Resume({ action }: { action: "continue" | "retry" }): JSX.Element {
  return (
    <button
      type="button"
      class="button outline"
      data-action={action}
      disabled={busy.value}
      onClick={() => {
        focusComposer();
        void resume();
      }}
    >
      {t(`ending.${action}`)}
    </button>
  );
}
