// A short text written in place, such as a wording or a comment: Enter keeps it, Escape drops it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { GrowingText } from "../parts/GrowingText";
import { Icon } from "../parts/Icon";
import { belongsToInputMethod } from "../parts/ime";
import { scriptOf } from "./page/script";

interface Props {
  label: string;
  confirm: string;
  initial: string;
  onConfirm: (text: string) => void;
  onCancel: () => void;
}

export function Writing({ label, confirm, initial, onConfirm, onCancel }: Props): JSX.Element {
  const [text, setText] = useState(initial);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    box.current?.focus({ preventScroll: true });
    box.current?.setSelectionRange(initial.length, initial.length);
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const confirms = event.key === "Enter" && !event.shiftKey && event.target === box.current;
    if (belongsToInputMethod(event) || !(confirms || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!confirms) onCancel();
    else if (!event.repeat) onConfirm(box.current?.value ?? text);
  };

  return (
    <fieldset class="writing" aria-label={label} onKeyDown={onKeyDown}>
      <div class="box" lang={scriptOf(initial) ?? undefined}>
        <GrowingText
          textarea={box}
          value={text}
          aria-label={label}
          placeholder={label}
          onText={setText}
        />
      </div>
      <div class="actions">
        <button
          type="button"
          class="button primary"
          data-action="confirm"
          onClick={() => onConfirm(text)}
        >
          {confirm}
          <kbd>
            <Icon name="enter" small />
          </kbd>
        </button>
        <button type="button" class="button" data-action="cancel" onClick={onCancel}>
          {t("desk.cancel")}
          <kbd>Esc</kbd>
        </button>
      </div>
    </fieldset>
  );
}
