// The model's thinking, open or folded to a line, and the quiet line shown while it gives no words.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { ItemView } from "../engine/protocol";
import { t } from "../i18n";
import { Icon } from "../parts/Icon";
import { langOf } from "../parts/script";
import { Blocks, opening } from "./Blocks";

export function Thinking(props: { items: ItemView[]; streaming: boolean }): JSX.Element {
  return (
    <div class={props.streaming ? "thinking streaming" : "thinking"}>
      <Blocks blocks={props.items.flatMap((item) => item.blocks)} />
    </div>
  );
}

interface FoldProps {
  first: ItemView;
  folded: boolean;
  onToggle: () => void;
}

/** One button in both states, so that it keeps the keyboard's focus. */
export function Fold({ first, folded, onToggle }: FoldProps): JSX.Element {
  const line = useMemo(() => opening(first.blocks), [first]);
  return (
    <button
      type="button"
      class={folded ? "thinking folded" : "refold"}
      title={folded ? t("thinking.unfold") : undefined}
      aria-expanded={!folded}
      onClick={onToggle}
    >
      {folded ? <span lang={langOf(line)}>{line}</span> : t("thinking.fold")}
      <Icon name={folded ? "down" : "up"} small />
    </button>
  );
}

function duration(seconds: number): string {
  if (seconds < 60) return t("thinking.seconds", { seconds });
  return t("thinking.minutes", { minutes: Math.floor(seconds / 60), seconds: seconds % 60 });
}

export function Waiting({ thinking }: { thinking: boolean }): JSX.Element {
  const seconds = useSignal(0);
  useEffect(() => {
    const since = performance.now();
    const timer = setInterval(() => {
      seconds.value = Math.round((performance.now() - since) / 1000);
    }, 1000);
    return () => clearInterval(timer);
  }, []);

  // A short gap between turns is not worth a word.
  const label = t(thinking ? "thinking.name" : "thinking.waiting");
  return (
    <p class="waiting" role="timer">
      {seconds.value > 0 && `${label} · ${duration(seconds.value)}`}
    </p>
  );
}
