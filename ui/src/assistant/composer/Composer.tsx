// Where the writer asks: the prompt, what goes with it, the switches, the counter, Send and Stop.

import { computed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../../i18n";
import { Button, IconButton } from "../../parts/Button";
import { Explanation } from "../../parts/Explanation";
import { Icon } from "../../parts/Icon";
import { OneLine } from "../../parts/OneLine";
import { setTo } from "../../parts/signals";
import { chooseMatch, clearSelection, selectedMatch, selection } from "../../state/drafts/store";
import { ACCEPTED, attach, attached, detach, leftOut } from "../../state/sessions/attachments";
import { focusComposer, thenToComposer, typed } from "../../state/sessions/compose";
import { busy, refusal, stop } from "../../state/sessions/rounds";
import { shownSession, transcript, working } from "../../state/sessions/store";
import { lastRound } from "../../state/sessions/transcript";
import { connection } from "../../state/settings";
import { SettingsRemedy } from "../connect/SettingsRemedy";
import { Chip } from "./Chip";
import { PromptBox } from "./PromptBox";
import { ModeSwitch, TierSwitch } from "./Switches";
import { sendTyped, unknownNames } from "./send";
import { UnknownNames } from "./UnknownNames";

const written = computed(() => typed.value.trim() !== "");

const counter = computed(() => {
  const { live } = transcript.value;
  if (live) return t("round.turn", { turn: live.turn });
  const round = lastRound(transcript.value);
  return round > 0 ? t("round.label", { round }) : "";
});

const dismissLeftOut = thenToComposer(setTo(leftOut, []));

export function Composer(): JSX.Element {
  // A refusal is old news in another session, or with another connection.
  useSignalEffect(() => {
    void [shownSession.value, connection.value];
    refusal.value = null;
  });

  return (
    <div class="composer card">
      {refusal.value !== null && (
        <div class="refusal spread">
          <Explanation problem={refusal.value} />
          <SettingsRemedy problem={refusal.value} />
        </div>
      )}
      {leftOut.value.length > 0 && (
        <div class="refusal spread">
          <div class="explanation" role="alert">
            {leftOut.value.map((reason) => (
              <p key={reason}>{reason}</p>
            ))}
          </div>
          <IconButton icon="close" small label={t("app.dismiss")} onClick={dismissLeftOut} />
        </div>
      )}
      {unknownNames.value.length > 0 && (
        <div class="refusal spread">
          <UnknownNames names={unknownNames.value} advice={t("composer.send_again")} />
        </div>
      )}
      <Chips />
      <PromptBox />
      <footer class="beside">
        <ModeSwitch />
        <TierSwitch />
        <Paperclip />
        <span class={working.value ? "counter hint live" : "counter hint"} role="status">
          {busy.value && written.value ? "" : counter}
        </span>
        {(!busy.value || written.value) && <Send />}
        {busy.value && <Stop />}
      </footer>
    </div>
  );
}

function Chips(): JSX.Element {
  return (
    <div class="chips">
      {selection.value !== null && (
        <Chip
          icon="lines"
          text={selection.value}
          removal={t("composer.clear_selection")}
          onRemove={clearSelection}
        />
      )}
      {selectedMatch.value !== null && (
        <Button look="offer" action="choose-match" onClick={thenToComposer(chooseMatch)}>
          <Icon name="plus" small />
          <OneLine text={t("composer.choose_match", { words: selectedMatch.value })} />
        </Button>
      )}
      {attached.value.map((file, place) => (
        <Chip
          key={place}
          icon="paperclip"
          text={file.name}
          removal={t("attach.remove", { name: file.name })}
          onRemove={() => detach(file)}
        />
      ))}
    </div>
  );
}

function Paperclip(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton
        icon="paperclip"
        label={t("attach.name")}
        action="attach"
        onClick={() => picker.current?.click()}
      />
      <input
        ref={picker}
        type="file"
        accept={ACCEPTED.join()}
        multiple
        hidden
        onChange={({ currentTarget }) => {
          attach(currentTarget.files ?? []);
          // Or choosing the same file again would be no change.
          currentTarget.value = "";
          focusComposer();
        }}
      />
    </>
  );
}

/** Send and Stop take each other's place, so the second click of a double click is for neither. */
const onFirstClick =
  (act: () => void) =>
  ({ detail }: MouseEvent): void => {
    focusComposer();
    if (detail < 2) act();
  };

function Send(): JSX.Element {
  return (
    <IconButton
      icon="send"
      class="button primary square"
      label={t(busy.value ? "composer.queue" : "composer.send")}
      action="send"
      disabled={!written.value}
      onClick={onFirstClick(sendTyped)}
    />
  );
}

function Stop(): JSX.Element {
  return (
    <Button look="stop" title={t("composer.stop_hint")} action="stop" onClick={onFirstClick(stop)}>
      <Icon name="stop" />
      {t("composer.stop")}
    </Button>
  );
}
