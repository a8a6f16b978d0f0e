// The way into a draft that is not UTF-8: pick the encoding in which it reads right, and open a copy.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { request } from "../../engine/client";
import type { Candidate } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Explanation } from "../../parts/Explanation";
import { scriptOf } from "../../parts/script";
import { focusPage, openDraft, type Undecoded } from "../drafts";

export function EncodingChooser({ id, path }: Undecoded): JSX.Element {
  const [candidates, setCandidates] = useState<Candidate[] | null>(null);
  const [picked, setPicked] = useState<string | null>(null);
  const [converting, setConverting] = useState(false);
  const [problem, setProblem] = useState<unknown>(null);
  const chosen = picked ?? candidates?.[0]?.label;

  useEffect(() => {
    request({ area: "draft", type: "encodings", draft: id }).then(setCandidates, setProblem);
  }, [id]);

  const convert = async (label: string): Promise<void> => {
    setConverting(true);
    try {
      await openDraft(await request({ area: "draft", type: "convert", draft: id, label }));
      focusPage();
    } catch (thrown) {
      setProblem(thrown);
      setConverting(false);
    }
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
      <h1>{t("desk.encoding.title", { path })}</h1>
      <p role="alert">{t(candidates?.length === 0 ? "desk.encoding.none" : "desk.encoding.why")}</p>
      <fieldset aria-label={t("desk.encoding.name")}>
        {candidates?.map(({ label, preview }) => (
          <label key={label} class="card" data-encoding={label}>
            <input
              type="radio"
              name="encoding"
              checked={label === chosen}
              onChange={() => setPicked(label)}
            />
            <b>{label}</b>
            <span class="preview" lang={scriptOf(preview) ?? undefined}>
              {preview.replace(/\s+/g, " ")}
            </span>
          </label>
        ))}
      </fieldset>
      {problem !== null && <Explanation problem={problem} />}
      {chosen && (
        <div class="actions">
          <button type="submit" class="button primary" data-action="convert" disabled={converting}>
            {t("desk.encoding.open")}
          </button>
          <span class="hint">{t("desk.encoding.kept")}</span>
        </div>
      )}
    </form>
  );
}
