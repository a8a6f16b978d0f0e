// The way into a draft that is not UTF-8: pick the encoding in which it reads right, and convert it.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { request } from "../../engine/client";
import type { EncodingCandidate, Version } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Button } from "../../parts/Button";
import { Explanation } from "../../parts/Explanation";
import { scriptOf } from "../../parts/script";
import { showRange } from "../../state/drafts/place";
import {
  flushTyping,
  focusPage,
  openDraft,
  shownDraft,
  type Undecoded,
} from "../../state/drafts/store";

const MARK = "\ufffd";

interface Props extends Undecoded {
  /** For a draft that has a page to go back to. */
  onBack?: () => void;
}

export function EncodingChooser({ id, path, onBack }: Props): JSX.Element {
  const [candidates, setCandidates] = useState<EncodingCandidate[] | null>(null);
  const [latest, setLatest] = useState<Version | undefined>();
  const [picked, setPicked] = useState<string | null>(null);
  const [converting, setConverting] = useState(false);
  const [problem, setProblem] = useState<unknown>(null);
  const likeliest = candidates?.[0];
  const chosen = candidates?.find(({ label }) => label === picked) ?? likeliest;
  // In an older encoding the writer still has to say which, damaged or not.
  const line = likeliest?.label.startsWith("UTF") ? likeliest.damaged_lines[0] : undefined;
  const title =
    line === undefined
      ? t("encoding.title", { path })
      : t("encoding.damaged_title", { path, line });
  const why = line === undefined ? "encoding.why" : "encoding.damaged_why";

  useEffect(() => {
    request({ area: "draft", type: "encodings", draft: id }).then(setCandidates, setProblem);
    request({ area: "history", type: "list", draft: id }).then(
      (versions) => setLatest(versions.find(({ cause }) => cause.type !== "original")),
      setProblem,
    );
  }, [id]);

  const convert = async ({ label, damaged_lines }: EncodingCandidate): Promise<void> => {
    setConverting(true);
    try {
      await flushTyping();
      await request({ area: "draft", type: "convert", draft: id, label });
      await openDraft(id);
      const at = shownDraft.peek()?.replica.state.doc.toString().indexOf(MARK) ?? -1;
      if (damaged_lines.length > 0 && at >= 0) await showRange(id, at, at + 1);
      focusPage();
    } catch (thrown) {
      setProblem(thrown);
      setConverting(false);
    }
  };

  const restore = async (version: Version): Promise<void> => {
    await request({ area: "history", type: "restore", draft: id, version: version.id });
    await openDraft(id);
    focusPage();
  };

  return (
    <form
      class="encodings"
      lang={language.value}
      onSubmit={(event) => {
        event.preventDefault();
        if (chosen) void convert(chosen);
      }}
    >
      <h1>{title}</h1>
      <p role="alert">{t(candidates?.length === 0 ? "encoding.none" : why)}</p>
      <fieldset aria-label={t("encoding.name")}>
        {candidates?.map(({ label, preview, damaged_lines: lines }) => (
          <label key={label} class="card" data-encoding={label}>
            <input
              type="radio"
              name="encoding"
              checked={label === chosen?.label}
              onChange={() => setPicked(label)}
            />
            <span>
              <b>{label}</b>
              {lines.length > 0 && (
                <span class="hint">
                  {" "}
                  · {t("encoding.damaged", { count: lines.length, lines: lines.join(", ") })}
                </span>
              )}
            </span>
            <span class="preview" lang={scriptOf(preview) ?? undefined}>
              {preview.replace(/\s+/g, " ")}
            </span>
          </label>
        ))}
      </fieldset>
      <Explanation problem={problem} />
      <div class="actions">
        {chosen && (
          <button type="submit" class="button primary" data-action="convert" disabled={converting}>
            {t(chosen.label === "UTF-8" ? "encoding.mark" : "encoding.convert")}
          </button>
        )}
        {onBack && <Button onClick={onBack}>{t("encoding.back")}</Button>}
        {latest && !onBack && (
          <Button
            look="outline"
            action="restore-latest"
            onClick={() => restore(latest).catch(setProblem)}
          >
            {t("encoding.restore")}
          </Button>
        )}
        {(chosen || latest) && <span class="hint">{t("encoding.kept")}</span>}
      </div>
    </form>
  );
}
