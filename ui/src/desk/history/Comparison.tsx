// Takes the desk's place while an earlier version is compared with the draft as it is now.

import type { StateEffect } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { DiffBlock } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Stepper } from "../../parts/Stepper";
import { Switch } from "../../parts/Switch";
import { setTo, setter } from "../../parts/signals";
import type { Draft } from "../../state/drafts/draft";
import { layOut, type Side } from "./layout";
import { pointAt, reader } from "./reader";
import type { Compared } from "./store";

const SIDES: Side[] = ["both", "old", "new"];

interface Props extends Compared {
  draft: Draft;
  actions: ComponentChildren;
}

export function Comparison({ version, passages, draft, actions }: Props): JSX.Element {
  const side = useSignal<Side>("both");
  const current = useSignal<number | null>(null);
  const page = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const opened = useSignal<readonly DiffBlock[]>([]);
  /** Set while a fold opens, so that the text above it stays where it is. */
  const scroll = useRef<StateEffect<unknown> | undefined>(undefined);
  const layout = useMemo(
    () => layOut(passages, side.value, opened.value),
    [passages, side.value, opened.value],
  );
  const path = draft.path.value;
  const { script, wrap } = draft.typesetting.value;
  const total = layout.changes.length;

  function reveal(): void {
    const change = current.value === null ? undefined : layout.changes[current.value];
    if (change && view.current) pointAt(view.current, change);
  }

  function step(by: 1 | -1): void {
    current.value = ((current.value ?? (by > 0 ? -1 : 0)) + by + total) % total;
    reveal();
  }

  function open(fold: DiffBlock): void {
    scroll.current = view.current?.scrollSnapshot();
    opened.value = [...opened.value, fold];
  }

  useLayoutEffect(setTo(current, null), [passages]);

  useLayoutEffect(() => {
    const reading = { layout, markdown: draft.markdown.value, open, scrollTo: scroll.current };
    view.current = page.current && reader(page.current, reading);
    if (scroll.current) view.current?.contentDOM.focus({ preventScroll: true });
    else reveal();
    scroll.current = undefined;
    return () => view.current?.destroy();
  }, [layout, language.value]);

  return (
    <main
      class={wrap ? "desk comparison hard-wrapped" : "desk comparison"}
      style={{ "--wrap": wrap ?? "" }}
      lang={script ?? language.value}
    >
      <header class="bar" lang={language.value}>
        {total > 0 && (
          <section class="compare-bar beside" aria-label={t("history.compare")}>
            <Stepper previous={t("history.previous")} next={t("history.next")} onStep={step}>
              {current.value === null
                ? t("history.changes", { count: total })
                : t("desk.position", { index: current.value + 1, total })}
            </Stepper>
            <Switch
              name="side"
              label={t("history.compare")}
              options={SIDES.map((value) => ({ value, label: t(`history.side.${value}`) }))}
              value={side.value}
              onChange={setter(side)}
            />
            <span class="hint">{t("history.read_only")}</span>
          </section>
        )}
        <div class="bar-actions">{actions}</div>
      </header>
      {total > 0 ? <div ref={page} class="page" /> : <p class="no-draft">{t("history.same")}</p>}
      <footer class="status" lang={language.value}>
        <div class="facts beside">
          <span class="path one-line">{path}</span>
          <span class="words">
            {t("history.words_since", { old: version.words, new: draft.words.value })}
          </span>
        </div>
      </footer>
    </main>
  );
}
