// A titled sheet over the window. Escape closes it, and does nothing else.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { IconButton } from "./Button";
import { onEscapeInDialog } from "./escape";

interface Props {
  class: string;
  title: string;
  /** Controls beside the title. */
  tools?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ class: kind, title, tools, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    body.current?.focus();
  }, []);
  const close = (): void => dialog.current?.close();
  const onKeyDown = onEscapeInDialog(close);

  // A control that is disabled or removed drops the focus, and the keys then go past the sheet.
  useLayoutEffect(() => {
    const onStrayKey = (event: KeyboardEvent): void => {
      if (!(event.target instanceof Element && event.target.closest("dialog"))) onKeyDown(event);
    };
    window.addEventListener("keydown", onStrayKey, true);
    return () => window.removeEventListener("keydown", onStrayKey, true);
  }, []);

  return (
    <dialog
      ref={dialog}
      class={`sheet card ${kind}`}
      aria-label={title}
      onKeyDown={onKeyDown}
      onClose={onClose}
    >
      <header class="beside">
        <h2>{title}</h2>
        {tools}
        <IconButton icon="close" label={t("app.close")} action="close" onClick={close} />
      </header>
      <div ref={body} class="scroll" tabIndex={-1}>
        {children}
      </div>
    </dialog>
  );
}
