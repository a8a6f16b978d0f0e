// The model's thinking, open or folded to a line.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ItemView } from "../../engine/protocol";
import { t } from "../../i18n";
import { Icon } from "../../parts/Icon";
import { langOf } from "../../parts/script";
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
      class={folded ? "thinking folded beside" : "refold spread"}
      title={folded ? t("thinking.unfold") : undefined}
      aria-expanded={!folded}
      onClick={onToggle}
    >
      {folded ? <span lang={langOf(line)}>{line}</span> : t("thinking.fold")}
      <Icon name={folded ? "down" : "up"} small />
    </button>
  );
}
