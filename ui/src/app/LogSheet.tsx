// The end of the log, to read or to copy into a bug report.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { request } from "../engine/client";
import { t } from "../i18n";
import { useAnswer } from "../parts/answer";
import { Button } from "../parts/Button";
import { copyText } from "../parts/clipboard";
import { Dialog } from "../parts/Dialog";
import { Explanation } from "../parts/Explanation";
import { report } from "../parts/notices";
import { setTo } from "../parts/signals";
import { logOpen } from "../state/settings";

export function LogSheet(): JSX.Element {
  const copied = useSignal(false);
  const { value, problem } = useAnswer(() => request({ area: "settings", type: "log" }), []);
  const copy = (text: string): Promise<void> => copyText(text).then(setTo(copied, true), report);
  const tools = value && (
    <Button look="outline" action="copy-log" onClick={() => copy(value.text)}>
      {t(copied.value ? "log.copied" : "log.copy")}
    </Button>
  );
  return (
    <Dialog class="log" title={t("log.name")} tools={tools} onClose={setTo(logOpen, false)}>
      <pre>{value?.text}</pre>
      <Explanation problem={problem} />
      <p class="hint" ref={(end) => void requestAnimationFrame(() => end?.scrollIntoView())}>
        {value && t("log.about", { path: value.path })}
      </p>
    </Dialog>
  );
}
