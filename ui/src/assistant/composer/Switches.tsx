// The writer's two choices for a round: Edit or Plan, and Light or Heavy.

import type { JSX } from "preact";
import type { Mode, Tier } from "../../engine/protocol";
import { t } from "../../i18n";
import { Switch } from "../../parts/Switch";
import { setter } from "../../parts/signals";
import { busy } from "../../state/sessions/rounds";
import { mode } from "../../state/sessions/store";
import { prefer, preferences } from "../../state/settings";

function option<Value extends Mode | Tier>(
  value: Value,
): { value: Value; label: string; hint: string } {
  return { value, label: t(`composer.${value}`), hint: t(`composer.${value}_hint`) };
}

export function ModeSwitch(): JSX.Element {
  return (
    <Switch
      name="mode"
      label={t("composer.mode")}
      options={[option("edit"), option("plan")]}
      value={mode.value}
      onChange={setter(mode)}
    />
  );
}

export function TierSwitch(): JSX.Element {
  return (
    <Switch
      name="tier"
      label={t("composer.tier")}
      options={[option("light"), option("heavy")]}
      value={preferences.value.tier}
      disabled={busy.value}
      onChange={(tier) => prefer({ tier })}
    />
  );
}
