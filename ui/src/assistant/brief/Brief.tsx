// The brief, pinned above the conversation: one line, which opens to its parts and to its text.

import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";
import { onEscape } from "../../parts/escape";
import { GrowingText } from "../../parts/GrowingText";
import { Icon } from "../../parts/Icon";
import { report } from "../../parts/notices";
import { langOf } from "../../parts/script";
import { setTo } from "../../parts/signals";
import {
  type BriefSource,
  brief,
  briefView,
  leaveBrief,
  saveBrief,
  typeBrief,
  unsaved,
} from "./store";

function focusLine(): void {
  document.querySelector<HTMLElement>(".brief-line")?.focus();
}

export function BriefLine(): JSX.Element {
  const lines = brief.value?.lines;
  const thesis = (lines?.find(({ part }) => part === "thesis") ?? lines?.[0])?.text;
  const open = briefView.value !== "line";
  const toggle = setTo(briefView, open ? "line" : thesis ? "parts" : "text");
  return (
    <Button class="brief-line beside" aria-expanded={open} action="brief" onClick={toggle}>
      <span class="label">{t("brief.name")}</span>
      {thesis ? (
        <span class="thesis one-line" lang={langOf(thesis)} title={thesis}>
          {thesis}
        </span>
      ) : (
        <span class="thesis one-line unset">{lines && t("brief.unset")}</span>
      )}
      <Icon name={open ? "up" : "down"} small />
    </Button>
  );
}

export function BriefBody({ source }: { source: BriefSource }): JSX.Element | null {
  if (briefView.value === "line" || !brief.value) return null;
  const { lines, text } = brief.value;
  return (
    <section class="brief" aria-label={t("brief.name")}>
      {briefView.value === "text" ? (
        <Editor source={source} saved={text} />
      ) : (
        <>
          <dl>
            {lines.map(({ part, text }, place) => (
              <Fragment key={place}>
                <dt class="hint">
                  {part && part !== lines[place - 1]?.part && t(`brief.${part}`)}
                </dt>
                <dd lang={langOf(text)}>{text}</dd>
              </Fragment>
            ))}
          </dl>
          <Footer action="edit" onClick={setTo(briefView, "text")} />
        </>
      )}
    </section>
  );
}

function Footer(props: { action: "edit" | "done"; onClick: () => void }): JSX.Element {
  return (
    <footer class="spread">
      <p class="hint">{t("brief.hint")}</p>
      <Button look="outline" action={`${props.action}-brief`} onClick={props.onClick}>
        {t(`brief.${props.action}`)}
      </Button>
    </footer>
  );
}

/** It saves whenever it is left, so that the next prompt has what the writer sees. */
function Editor({ source, saved }: { source: BriefSource; saved: string }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const text = unsaved.value?.text ?? (saved || t("brief.blank"));

  async function finish(): Promise<void> {
    await saveBrief();
    briefView.value = brief.value?.lines.length ? "parts" : "line";
    focusLine();
  }

  useLayoutEffect(() => {
    const endOfFirstLine = `${text}\n`.indexOf("\n");
    field.current?.focus();
    field.current?.setSelectionRange(endOfFirstLine, endOfFirstLine);
    return leaveBrief;
  }, []);

  return (
    <>
      <GrowingText
        textarea={field}
        class="framed"
        value={text}
        aria-label={t("brief.name")}
        onBlur={() => saveBrief().catch(report)}
        onText={(words) => typeBrief(source, words)}
        onKeyDown={onEscape(() => finish().catch(report))}
      />
      <Footer action="done" onClick={() => finish().catch(report)} />
    </>
  );
}
