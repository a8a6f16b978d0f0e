// The headings of the open draft, with the one that the writer is under.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { t } from "../../i18n";
import { LongList, type Slot } from "../../parts/LongList";
import { OneLine } from "../../parts/OneLine";
import { setTo, setter } from "../../parts/signals";
import { goTo, outline } from "../../state/drafts/place";

export function Outline(): JSX.Element | null {
  const moved = useSignal<number | null>(null);
  const headings = outline.value;
  if (headings.length === 0) return null;
  const cursor = moved.value ?? headings.findIndex(({ current }) => current);

  // A title that stands alone above the rest does not indent them.
  const levels = [...new Set(headings.slice(1).map(({ level }) => level))].sort();

  function draw(index: number, slot: Slot): JSX.Element | undefined {
    const heading = headings[index];
    if (!heading) return undefined;
    return (
      // biome-ignore lint/a11y: the list holds the focus, and takes the keys
      <div
        {...slot}
        key={index}
        style={{ ...slot.style, "--depth": Math.max(0, levels.indexOf(heading.level)) }}
        class="row"
        role="option"
        aria-selected={heading.current}
        aria-posinset={index + 1}
        aria-setsize={headings.length}
        onClick={() => goTo(heading.at)}
      >
        <OneLine text={heading.title || t("sidebar.untitled")} />
      </div>
    );
  }

  return (
    <>
      <h2 class="label beside">{t("sidebar.outline")}</h2>
      <LongList
        class="headings"
        role="listbox"
        aria-label={t("sidebar.outline")}
        length={headings.length}
        cursor={cursor}
        row={draw}
        onCursor={setter(moved)}
        onBlur={setTo(moved, null)}
        onKey={({ key }) => {
          const heading = key === "Enter" || key === " " ? headings[cursor] : undefined;
          if (heading) goTo(heading.at);
          return heading !== undefined;
        }}
      />
    </>
  );
}
