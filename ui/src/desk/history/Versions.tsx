// The right column while History is open: the draft's versions by day, and Restore.

import { computed, useComputed, useSignal } from "@preact/signals";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Cause, Version } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Button, IconButton } from "../../parts/Button";
import { useEscape } from "../../parts/escape";
import { Icon } from "../../parts/Icon";
import { STEPS } from "../../parts/LongList";
import { report } from "../../parts/notices";
import { OneLine } from "../../parts/OneLine";
import { labelOf } from "../../parts/paths";
import { langOf } from "../../parts/script";
import { openExport, sheet } from "../../state/exchange";
import { closeHistory } from "../../state/panes";
import { loadOnce, promptOf } from "../../state/sessions/store";
import { openEntry } from "../../state/workspace";
import { byDay, nameOfDay } from "./days";
import type { Timeline } from "./store";
import "./history.css";

/** The list is drawn this many versions at a time, as the writer goes down it. */
const BATCH = 60;

const clock = computed(() => new Intl.DateTimeFormat(language.value, { timeStyle: "short" }));

export function Versions({ history, path }: { history: Timeline; path: string }): JSX.Element {
  const drawn = useSignal(BATCH);
  const versions = history.versions.value;
  const now = Date.now();
  // An export adds a version, and no event tells of that.
  useEffect(() => history.watch(), [history, sheet.value]);
  useEscape(true, closeHistory);

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step === undefined || !versions) return;
    event.preventDefault();
    const from = versions.findIndex(({ id }) => id === history.chosen.value?.id);
    const to = Math.max(-1, Math.min(versions.length - 1, from + step));
    if (to >= drawn.value) drawn.value = to + BATCH;
    history.choose(versions[to] ?? null);
  }

  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    const nearEnd = scrollHeight - scrollTop < 2 * clientHeight;
    if (nearEnd && drawn.value < (versions?.length ?? 0)) drawn.value += BATCH;
  }

  return (
    <aside class="panel pane history" aria-label={t("history.name")} onKeyDown={onKeyDown}>
      <header class="bar">
        <h2>{t("history.name")}</h2>
        <OneLine text={labelOf(path)} />
        <IconButton
          icon="close"
          label={t("history.close")}
          action="close-history"
          onClick={closeHistory}
        />
      </header>
      <div class="scroll versions" onScroll={(event) => onScroll(event.currentTarget)}>
        {byDay(versions?.slice(0, drawn.value) ?? [], now).map(({ day, versions }, place) => (
          <Fragment key={place}>
            <h3 class="label">{nameOfDay(day, now)}</h3>
            <ol>
              {place === 0 && (
                <Row history={history} version={null}>
                  <b>{t("history.now")}</b>
                  <span class="hint">{t("history.now_hint")}</span>
                </Row>
              )}
              {versions.map((version) => (
                <Kept key={version.id} history={history} version={version} />
              ))}
            </ol>
          </Fragment>
        ))}
        {versions?.length === 0 && <p class="hint">{t("history.empty")}</p>}
      </div>
      <p class="panel-foot hint">{t("history.foot")}</p>
    </aside>
  );
}

function Kept({ history, version }: { history: Timeline; version: Version }): JSX.Element {
  const { cause, time, words } = version;
  const prompt = usePrompt(cause);
  // A round's number means nothing once its conversation is gone.
  const title =
    "round" in cause && prompt !== null
      ? t(`history.cause.${cause.type}_known`, { round: cause.round })
      : t(`history.cause.${cause.type}`);
  return (
    <Row history={history} version={version}>
      <b>{title}</b>
      <time dateTime={new Date(time).toISOString()}>{clock.value.format(time)}</time>
      {prompt !== null && <q lang={langOf(prompt)}>{prompt.slice(0, 300)}</q>}
      <span class="hint">{t("history.words", { count: words })}</span>
    </Row>
  );
}

function usePrompt(cause: Cause): string | null {
  const session = "session" in cause ? cause.session : null;
  useEffect(() => {
    if (session !== null) loadOnce(session).catch(report);
  }, [session]);
  return useComputed(() => ("round" in cause ? promptOf(cause.session, cause.round) : null)).value;
}

interface RowProps {
  history: Timeline;
  version: Version | null;
  children: ComponentChildren;
}

/** The chosen row is the list's one stop for Tab, and takes the focus. */
function Row({ history, version, children }: RowProps): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const chosen = useComputed(() => history.chosen.value?.id === version?.id).value;
  useLayoutEffect(() => {
    if (!chosen) return;
    button.current?.focus({ preventScroll: true });
    button.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [chosen]);

  return (
    <li class={version ? "version" : "version now"} aria-current={chosen}>
      <button
        ref={button}
        type="button"
        tabIndex={chosen ? 0 : -1}
        onClick={() => history.choose(version)}
      >
        {children}
      </button>
      {chosen && version && <Restore history={history} version={version} />}
    </li>
  );
}

function Restore({ history, version }: { history: Timeline; version: Version }): JSX.Element {
  const compared = history.compared.value;
  const ready = compared?.version.id === version.id;
  // A file in its old encoding has other bytes even where it has the same text.
  const same = ready && compared.passages.length === 0 && version.cause.type !== "original";
  return (
    <div class="actions" aria-busy={!ready}>
      <Button
        look="primary"
        action="restore"
        disabled={same || history.restoring.value}
        onClick={() => history.restore(version)}
      >
        <Icon name="restore" small />
        {t("history.restore")}
      </Button>
      <span class="hint">{t(same ? "history.same_hint" : "history.restore_hint")}</span>
      <Button
        look="outline"
        action="export-since"
        disabled={same}
        onClick={() => openExport(openEntry.value?.path ?? "", version.id)}
      >
        {t("exchange.export_since")}
      </Button>
      {!ready && <span class="hint comparing">{t("history.comparing")}</span>}
    </div>
  );
}
