// Time passing while the model gives no words: waiting for it, its withheld thinking, and a retry.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { explain, t } from "../../i18n";
import type { Retry } from "../../state/sessions/transcript";

const TICK = 250;

/** Draws the component again whenever `seconds` gives another number. */
function useSeconds(seconds: () => number): number {
  const shown = useSignal(seconds());
  useEffect(() => {
    const timer = setInterval(() => {
      shown.value = seconds();
    }, TICK);
    return () => clearInterval(timer);
  }, []);
  return shown.value;
}

function duration(seconds: number): string {
  if (seconds < 60) return t("thinking.seconds", { seconds });
  return t("thinking.minutes", { minutes: Math.floor(seconds / 60), seconds: seconds % 60 });
}

export function Waiting({ thinking }: { thinking: boolean }): JSX.Element {
  const [since] = useState(Date.now);
  const seconds = useSeconds(() => Math.floor((Date.now() - since) / 1000));
  const time = seconds > 0 && ` · ${duration(seconds)}`;
  return thinking ? (
    <p class="thinking withheld" role="timer">
      {t("thinking.name")}
      {time}
    </p>
  ) : (
    <p class="waiting hint beside" role="timer">
      {/* A short gap between turns is not worth a word. */}
      {time && t("thinking.waiting") + time}
    </p>
  );
}

function causeOf({ problem }: Retry): string {
  switch (problem.code) {
    case "rate_limited":
    case "unavailable":
    case "unreachable":
    case "interrupted":
      return t(`retry.${problem.code}`, problem);
    default:
      return t("retry.failed");
  }
}

export function Countdown({ retry }: { retry: Retry }): JSX.Element {
  const { attempt, of, due, problem } = retry;
  const left = useSeconds(() => Math.ceil((due - Date.now()) / 1000));
  const { detail } = explain(problem);
  return (
    <div class="retrying">
      <div class="explanation" role="status">
        <p>{causeOf(retry)}</p>
        {detail && <p class="hint">{detail}</p>}
      </div>
      <p class="waiting hint beside" role="timer">
        {left > 0
          ? t("retry.countdown", { time: duration(left), attempt, of })
          : t("retry.now", { attempt, of })}
      </p>
    </div>
  );
}
