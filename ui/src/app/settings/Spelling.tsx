// What the proofreader holds English to: its variety, and the writer's own words.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { request } from "../../engine/client";
import type { ProofreadRequest } from "../../engine/protocol";
import { t } from "../../i18n";
import { useAnswer } from "../../parts/answer";
import { Explanation } from "../../parts/Explanation";
import { Icon } from "../../parts/Icon";
import { QueryField } from "../../parts/QueryField";
import { Switch } from "../../parts/Switch";

/** Typing in the field narrows a longer list. */
const LISTED = 100;
const VARIETIES = ["own", "british", "american"] as const;

export function Spelling(): JSX.Element {
  const changes = useSignal(0);
  const problem = useSignal<unknown>(null);
  const typed = useSignal("");
  const input = useRef<HTMLInputElement>(null);
  const answer = useAnswer(
    () => request({ area: "proofread", type: "dictionary" }),
    [changes.value],
  );

  async function change(asked: ProofreadRequest): Promise<void> {
    try {
      await request({ area: "proofread", ...asked });
      problem.value = null;
      changes.value++;
    } catch (thrown) {
      problem.value = thrown;
    }
  }

  async function learn(): Promise<void> {
    if (!typed.value) return;
    await change({ type: "learn", word: typed.value });
    if (problem.value !== null || !input.current) return;
    input.current.value = "";
    typed.value = "";
  }

  function forget(word: string): void {
    input.current?.focus();
    void change({ type: "forget", word });
  }

  if (!answer.value) return <Explanation problem={answer.problem} />;
  const { variety, words } = answer.value;
  const matching = words.filter((word) => word.toLowerCase().includes(typed.value.toLowerCase()));
  return (
    <>
      <div class="choice spread">
        {t("spelling.variety")}
        <Switch
          name="variety"
          label={t("spelling.variety")}
          options={VARIETIES.map((value) => ({ value, label: t(`spelling.${value}`) }))}
          value={variety ?? "own"}
          onChange={(it) => change({ type: "set_variety", variety: it === "own" ? null : it })}
        />
      </div>
      <div class="choice dictionary spread">
        {t("spelling.dictionary")}
        <QueryField
          label={t("spelling.add")}
          name="word"
          input={input}
          onQuery={(text) => {
            typed.value = text.trim();
          }}
          onKey={({ key }) => {
            if (key === "Enter") void learn();
            return key === "Enter";
          }}
        />
      </div>
      <Explanation problem={problem.value} />
      <ul class="learned" hidden={matching.length === 0} aria-label={t("spelling.dictionary")}>
        {matching.slice(0, LISTED).map((word) => (
          <li key={word}>
            <button
              type="button"
              class="beside"
              aria-label={t("spelling.forget", { word })}
              title={t("spelling.forget", { word })}
              onClick={() => forget(word)}
            >
              <span class="one-line">{word}</span>
              <Icon name="close" small />
            </button>
          </li>
        ))}
        {matching.length > LISTED && (
          <li class="hint">{t("spelling.more", { count: matching.length - LISTED })}</li>
        )}
      </ul>
    </>
  );
}
