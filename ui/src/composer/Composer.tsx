// Where the writer asks: the prompt, its selection, the two switches, the counter, Send and Stop.

import { computed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { lastRound } from "../conversation/transcript";
import { clearSelection, selection } from "../desk";
import { t } from "../i18n";
import { Explanation } from "../parts/Explanation";
import { GrowingText } from "../parts/GrowingText";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";
import { belongsToInputMethod } from "../parts/ime";
import { OneLine } from "../parts/OneLine";
import { Switch } from "../parts/Switch";
import { busy, refusal, stop } from "../sessions/rounds";
import { mode, shown, transcript, working } from "../sessions/store";
import { SettingsRemedy } from "../settings/SettingsRemedy";
import { connection, prefer, preferences } from "../settings/store";
import { box, focusComposer, sendTyped, typed } from "./compose";
import "./composer.css";

const counter = computed(() => {
  const { live } = transcript.value;
  if (live) return t("round.turn", { turn: live.turn });
  const round = lastRound(transcript.value);
  return round > 0 ? t("round.label", { round }) : "";
});

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.shiftKey || belongsToInputMethod(event)) return;
  event.preventDefault();
  void sendTyped();
}

export function Composer(): JSX.Element {
  // A refusal is old news in another session, or with another connection.
  useSignalEffect(() => {
    void [shown.value, connection.value];
    refusal.value = null;
  });

  return (
    <div class="composer card">
      {refusal.value !== null && (
        <div class="refusal">
          <Explanation problem={refusal.value} />
          <SettingsRemedy problem={refusal.value} />
        </div>
      )}
      {selection.value !== null && (
        <div class="chip">
          <Icon name="lines" small />
          <OneLine text={selection.value} />
          <IconButton
            icon="close"
            small
            label={t("composer.clear_selection")}
            onClick={() => {
              clearSelection();
              focusComposer();
            }}
          />
        </div>
      )}
      <GrowingText
        textarea={box}
        value={typed.value}
        aria-label={t("composer.prompt")}
        placeholder={t(`composer.placeholder.${busy.value ? "working" : mode.value}`)}
        onKeyDown={onKeyDown}
        onText={(text) => {
          typed.value = text;
        }}
      />
      <footer>
        <Switches />
        <span class={working.value ? "counter live" : "counter"} role="status">
          {counter}
        </span>
        {busy.value ? <Stop /> : <Send disabled={!typed.value.trim()} />}
      </footer>
    </div>
  );
}

function Switches(): JSX.Element {
  const option = <Value extends "edit" | "plan" | "light" | "heavy">(
    value: Value,
  ): { value: Value; label: string; hint: string } => ({
    value,
    label: t(`composer.${value}`),
    hint: t(`composer.${value}_hint`),
  });
  return (
    <>
      <Switch
        name="mode"
        label={t("composer.mode")}
        options={[option("edit"), option("plan")]}
        value={mode.value}
        onChange={(chosen) => {
          mode.value = chosen;
        }}
      />
      <Switch
        name="tier"
        label={t("composer.tier")}
        options={[option("light"), option("heavy")]}
        value={preferences.value.tier}
        disabled={busy.value}
        onChange={(tier) => prefer({ tier })}
      />
    </>
  );
}

function Send({ disabled }: { disabled: boolean }): JSX.Element {
  return (
    <IconButton
      icon="send"
      class="button primary square"
      label={t("composer.send")}
      data-action="send"
      disabled={disabled}
      onClick={() => {
        focusComposer();
        void sendTyped();
      }}
    />
  );
}

function Stop(): JSX.Element {
  return (
    <button
      type="button"
      class="button stop"
      title={t("composer.stop_hint")}
      data-action="stop"
      onClick={() => {
        focusComposer();
        stop();
      }}
    >
      <Icon name="stop" />
      {t("composer.stop")}
    </button>
  );
}
