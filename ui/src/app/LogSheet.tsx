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
  if (!value) return <Explanation problem={problem} />;
  const { path, text } = value;
  const copy = (
    <Button
      look="outline"
      action="copy-log"
      onClick={() => copyText(text).then(setTo(copied, true), report)}
    >
      {t(copied.value ? "log.copied" : "log.copy")}
    </Button>
  );
  return (
    <Dialog class="log" title={t("log.name")} tools={copy} onClose={setTo(logOpen, false)}>
      <pre>{text}</pre>
      <p class="hint" ref={(end) => void requestAnimationFrame(() => end?.scrollIntoView())}>
        {t("log.about", { path })}
      </p>
    </Dialog>
  );
}
