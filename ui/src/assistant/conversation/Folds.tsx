// A muted line that opens, and a list that may be thousands long. Neither draws what is unseen.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";
import { Icon } from "../../parts/Icon";
import { setTo } from "../../parts/signals";

const PAGE = 100;

interface FoldedLineProps {
  line: string;
  kind: string;
  children: ComponentChildren;
}

export function FoldedLine({ line, kind, children }: FoldedLineProps): JSX.Element {
  const open = useSignal(false);
  return (
    <details
      class={`folded-line ${kind}`}
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary>
        <span class="one-line">{line}</span>
        <Icon name="right" />
      </summary>
      {open.value && children}
    </details>
  );
}

interface PagedProps<Item> {
  items: readonly Item[];
  children: (item: Item) => JSX.Element;
}

export function Paged<Item>({ items, children }: PagedProps<Item>): JSX.Element {
  const most = useSignal(PAGE);
  const left = items.length - most.value;
  return (
    <>
      <ul>{items.slice(0, most.value).map(children)}</ul>
      {left > 0 && (
        <Button class="quiet" action="more" onClick={setTo(most, most.value + PAGE)}>
          {t("trace.more", { count: left })}
        </Button>
      )}
    </>
  );
}
