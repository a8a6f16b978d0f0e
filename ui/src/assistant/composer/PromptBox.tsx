// The text area of the composer, with its list of completions.

import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../i18n";
import { pastedFiles } from "../../parts/clipboard";
import { GrowingText } from "../../parts/GrowingText";
import { belongsToInputMethod } from "../../parts/ime";
import { report } from "../../parts/notices";
import { OneLine } from "../../parts/OneLine";
import { setTo } from "../../parts/signals";
import { attach } from "../../state/sessions/attachments";
import { box, typed } from "../../state/sessions/compose";
import { describeJob, jobs, jobsFolder, loadJobs, slashCommands } from "../../state/sessions/jobs";
import { busy } from "../../state/sessions/rounds";
import { mode } from "../../state/sessions/store";
import { drafts } from "../../state/workspace";
import { type Choice, type Offer, offerFor } from "./completion";
import { sendTyped } from "./send";

const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function commandChoices(): Choice[] {
  return [
    ...jobs.value.map((job) => ({ word: `/${job.name}`, hint: describeJob(job) })),
    ...slashCommands.value.map((name) => ({ word: `/${name}`, hint: t(`slash.${name}`) })),
  ];
}

function onPaste(event: ClipboardEvent): void {
  const files = pastedFiles(event);
  if (!files) return;
  event.preventDefault();
  files.then(attach, report);
}

export function PromptBox(): JSX.Element {
  /** The text up to the caret, from a keystroke until the caret is moved or the list is closed. */
  const before = useSignal<string | null>(null);
  const cursor = useSignal(0);
  const offer = useComputed(() => {
    if (before.value === null || !typed.value.startsWith(before.value)) return null;
    const paths = drafts.value.map(({ path }) => path);
    return offerFor(before.value, commandChoices(), paths);
  }).value;
  const active = offer?.choices[cursor.value];

  // The writer adds a job in another program, and then comes back.
  useEffect(() => {
    loadJobs();
    window.addEventListener("focus", loadJobs);
    return () => window.removeEventListener("focus", loadJobs);
  }, []);

  const close = setTo(before, null);

  function complete({ word }: Choice, act: boolean): void {
    const field = box.current;
    if (!field || !offer) return;
    field.setRangeText(`${word} `, offer.from, field.selectionEnd, "end");
    typed.value = field.value;
    close();
    if (act && slashCommands.value.some((name) => `/${name}` === field.value.trim()))
      void sendTyped();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (belongsToInputMethod(event) || event.shiftKey) return;
    const { key } = event;
    const step = ARROWS[key];
    const whole = active && before.value?.slice(offer.from) === active.word;
    if (offer && step) {
      cursor.value = (cursor.value + step + offer.choices.length) % offer.choices.length;
    } else if (offer && key === "Escape") {
      close();
    } else if (active && (key === "Tab" || (key === "Enter" && !whole))) {
      complete(active, key === "Enter");
    } else if (key === "Enter") {
      close();
      void sendTyped();
    } else {
      if (/^(Arrow|Home|End|Page)/.test(key)) close();
      return;
    }
    event.preventDefault();
  }

  return (
    <>
      {offer && <Choices offer={offer} cursor={cursor.value} onPick={(it) => complete(it, true)} />}
      <GrowingText
        textarea={box}
        value={typed.value}
        aria-label={t("composer.prompt")}
        aria-description={t("composer.prompt_hint")}
        aria-autocomplete="list"
        aria-controls={offer ? "choices" : undefined}
        aria-activedescendant={active && `choice-${cursor.value}`}
        placeholder={t(`composer.placeholder.${busy.value ? "working" : mode.value}`)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
        onBlur={close}
        onPointerDown={close}
        onText={(text) => {
          typed.value = text;
          before.value = text.slice(0, box.current?.selectionEnd);
          cursor.value = 0;
        }}
      />
    </>
  );
}

interface ChoicesProps {
  offer: Offer;
  cursor: number;
  onPick: (choice: Choice) => void;
}

function Choices({ offer, cursor, onPick }: ChoicesProps): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.children[cursor]?.scrollIntoView({ block: "nearest" });
  }, [cursor, offer]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus in the box
    <div class="choices card" onMouseDown={(event) => event.preventDefault()}>
      <div ref={list} id="choices" role="listbox" aria-label={t(`composer.${offer.kind}`)}>
        {offer.choices.map((choice, place) => (
          <button
            key={choice.word}
            id={`choice-${place}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={place === cursor}
            onClick={() => onPick(choice)}
          >
            <OneLine text={choice.word} />
            {choice.hint && <OneLine text={choice.hint} />}
          </button>
        ))}
      </div>
      {offer.kind === "commands" && jobsFolder.value && (
        <p class="hint">{t("slash.own", { folder: jobsFolder.value })}</p>
      )}
    </div>
  );
}
