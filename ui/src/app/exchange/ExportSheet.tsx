// Sets up an export: which drafts, in which format, and what is tracked in it.

import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { request } from "../../engine/client";
import {
  type DraftId,
  EXPORT_FORMATS,
  type Exported,
  type Version,
  type VersionId,
} from "../../engine/protocol";
import { language, t } from "../../i18n";
import { useAnswer } from "../../parts/answer";
import { Button } from "../../parts/Button";
import { Dialog } from "../../parts/Dialog";
import { Explanation } from "../../parts/Explanation";
import { report, toast } from "../../parts/notices";
import { nameOf } from "../../parts/paths";
import { type Option, Select } from "../../parts/Select";
import { Switch } from "../../parts/Switch";
import { setter } from "../../parts/signals";
import { Sequence } from "../../parts/tasks";
import { flushTyping, focusPage, requestAfterTyping } from "../../state/drafts/store";
import { closeSheet, type Sheet, sheet } from "../../state/exchange";
import { drafts, manuscripts, openEntry, workspace } from "../../state/workspace";
import { fileName } from "./incoming";
import { Drafts, Spots } from "./Manifest";

type Format = keyof typeof EXPORT_FORMATS;

const FORMATS = Object.keys(EXPORT_FORMATS) as Format[];
/** Beyond these, only exports are offered here. History leads to any version. */
const RECENT = 20;

/** These two outlast the sheet, since a writer tends to send the same kind of file again. */
const format = signal<Format>("docx");
const tracked = signal(false);

export function ExportSheet(first: Extract<Sheet, { type: "export" }>): JSX.Element {
  const path = useSignal(first.path);
  const since = useSignal(first.since);
  const working = useSignal(false);
  const problem = useSignal<unknown>(null);
  const button = useRef<HTMLButtonElement>(null);
  const named = drafts.value.find((entry) => entry.path === first.path) ?? openEntry.value;
  const draft = named?.path === path.value ? named : undefined;
  const { tracksChanges } = EXPORT_FORMATS[format.value];
  const isTracked = tracksChanges && tracked.value;
  const folder = draft ? null : path.value;
  /** Counts the ticks that Rust has taken. An export waits for the last. */
  const ticks = useSignal(0);
  const ticking = useRef(new Sequence()).current;
  const answer = useAnswer(async () => {
    const asked = { path: path.value, tracked: isTracked };
    const manifest = await requestAfterTyping({ area: "exchange", type: "manifest", ...asked });
    return { ...asked, ...manifest };
  }, [path.value, isTracked, ticks.value]);
  const manifest = answer.value?.path === path.value ? answer.value : null;

  useEffect(() => {
    if (first.since !== null) format.value = "docx";
    button.current?.focus();
  }, []);

  function tick(drafts: DraftId[], goes: boolean): void {
    const asked = { folder: path.value, drafts, goes };
    problem.value = null;
    ticking
      .run(() => request({ area: "exchange", type: "tick", ...asked }))
      .catch(setter(problem))
      .finally(() => ticks.value++);
  }

  function suggestedName(): string {
    if (draft) return nameOf(draft.path).replace(/\.[^.]*$/, "");
    return nameOf(path.value) || (workspace.value.state === "open" ? workspace.value.name : "");
  }

  async function write(): Promise<Exported | null> {
    const [name, extension] = [suggestedName(), format.value];
    const out = await request({ area: "shell", type: "pick_save_path", name, extension });
    if (out === null) return null;
    await Promise.all([flushTyping(), ticking.finished]);
    return request({
      area: "exchange",
      type: "export",
      path: path.value,
      out,
      format: extension,
      tracked: isTracked,
      since: tracksChanges && draft ? since.value : null,
      chinese: language.value === "zh",
    });
  }

  async function start(): Promise<void> {
    if (working.value) return;
    [working.value, problem.value] = [true, null];
    try {
      const exported = await write();
      if (exported) finish(exported);
    } catch (thrown) {
      // The sheet may have been closed meanwhile.
      if (button.current) problem.value = thrown;
      else report(thrown);
    } finally {
      working.value = false;
    }
  }

  function finish(exported: Exported): void {
    button.current?.closest("dialog")?.close();
    // While the picker still has the system's focus, WebKit returns the caret to the draft's start.
    if (document.activeElement?.closest(".cm-content")) focusPage();
    if (exported.losses.length > 0 || !exported.kept) {
      sheet.value = { type: "report", outcome: { type: "exported", ...exported } };
    } else {
      toast(t("exchange.exported", { file: fileName(exported.file) }));
    }
  }

  const shownSince = tracksChanges ? since.value : null;
  const busy = working.value;
  return (
    <Dialog
      class="export-sheet"
      title={t("exchange.export_title")}
      onClose={() => sheet.value?.type === "export" && closeSheet()}
    >
      <div class="scope beside">
        <Select
          name="scope"
          label={t("exchange.scope")}
          value={path.value}
          options={manuscripts(named)}
          onChange={setter(path)}
        />
        <Switch
          name="format"
          label={t("exchange.format")}
          value={format.value}
          options={FORMATS.map((value) => ({ value, label: t(`exchange.format.${value}`) }))}
          onChange={setter(format)}
        />
      </div>
      <p class="hint about">{t(`exchange.about.${format.value}`)}</p>
      {manifest && (
        <div class="manifest stack">
          {folder !== null && <Drafts folder={folder} drafts={manifest.drafts} onTick={tick} />}
          <Spots name="unfinished" folder={folder} spots={manifest.unfinished} />
          <Spots name="left_behind" folder={folder} spots={manifest.left_behind} />
        </div>
      )}
      <Explanation problem={answer.problem} />
      <fieldset class="tracking" disabled={!tracksChanges} aria-label={t("exchange.tracking")}>
        <label class="check">
          <input
            type="checkbox"
            name="tracked"
            checked={isTracked}
            onChange={({ currentTarget }) => setter(tracked)(currentTarget.checked)}
          />
          <span>
            {t("exchange.tracked")}
            <span class="hint">{t("exchange.tracked_hint")}</span>
          </span>
        </label>
        {draft && <Since draft={draft.id} value={shownSince} onChange={setter(since)} />}
      </fieldset>
      <Explanation problem={problem.value} />
      <div class="actions">
        <Button ref={button} look="primary" action="export" aria-busy={busy} onClick={start}>
          {t(busy ? "exchange.exporting" : "exchange.export")}
        </Button>
      </div>
    </Dialog>
  );
}

interface SinceProps {
  draft: DraftId;
  value: VersionId | null;
  onChange: (version: VersionId | null) => void;
}

function Since({ draft, value, onChange }: SinceProps): JSX.Element {
  const answer = useAnswer(
    () => requestAfterTyping({ area: "history", type: "list", draft }),
    [draft],
  );
  const offered = (answer.value ?? []).filter(
    ({ id, cause }, index) => index < RECENT || cause.type === "export" || id === value,
  );
  return (
    <div class="since stack">
      <span class="label">{t("exchange.since")}</span>
      <Select
        name="since"
        label={t("exchange.since")}
        value={String(value ?? "")}
        disabled={offered.length === 0}
        options={[{ value: "", label: t("exchange.since_none") }, ...offered.map(optionFor)]}
        onChange={(chosen) => onChange(chosen ? Number(chosen) : null)}
      />
      <Explanation problem={answer.problem} />
    </div>
  );
}

function optionFor({ id, time, cause }: Version): Option {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const when = new Date(time).toLocaleString(language.value, style);
  return { value: String(id), label: `${when} · ${t(`history.cause.${cause.type}`)}` };
}
