// What a search found, draft by draft. Replace all takes the hits that are ticked.

import { computed, useSignal } from "@preact/signals";
import type { JSX, Ref } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { DraftHits, Hit } from "../../engine/protocol";
import { t } from "../../i18n";
import { Icon } from "../../parts/Icon";
import { LongList, type Slot } from "../../parts/LongList";
import { report } from "../../parts/notices";
import { OneLine } from "../../parts/OneLine";
import { langOf } from "../../parts/script";
import { showRange } from "../../state/drafts/place";
import { focusPage, goToDraft } from "../../state/drafts/store";
import { found, replacement, wanted } from "./store";
import { countTicked, isTicked, toggleDraft, toggleHit } from "./ticks";

/** A draft's own row has neither a hit nor a number that were left unlisted. */
interface Row {
  of: DraftHits;
  hit?: Hit;
  unlisted?: number;
}

const rows = computed(() =>
  (found.value?.drafts ?? []).flatMap((of): Row[] => {
    const unlisted = of.total - of.hits.length;
    const rest = unlisted > 0 && of.hits.length > 0 ? [{ of, unlisted }] : [];
    return [{ of }, ...of.hits.map((hit) => ({ of, hit })), ...rest];
  }),
);

async function show({ of, hit }: Row): Promise<void> {
  if (hit) await showRange(of.draft, hit.from, hit.to).catch(report);
}

function enter(row: Row): void {
  void (row.hit ? show(row).then(focusPage) : goToDraft(row.of.draft));
}

function toggle({ of, hit }: Row): void {
  if (hit) toggleHit(of.draft, hit);
  else toggleDraft(of);
}

function tickOf({ of, hit, unlisted }: Row): boolean | "mixed" | undefined {
  if (hit) return isTicked(of.draft, hit);
  if (unlisted) return undefined;
  const count = countTicked(of);
  return count > 0 && (count === of.total || "mixed");
}

export function Hits({ list }: { list: Ref<HTMLDivElement | null> }): JSX.Element | null {
  const cursor = useSignal(-1);
  useLayoutEffect(() => {
    cursor.value = -1;
  }, [wanted.value]);

  function onCursor(index: number): void {
    cursor.value = index;
    if (rows.value[index]) void show(rows.value[index]);
  }

  function onKey({ key }: KeyboardEvent): boolean {
    const row = rows.value[cursor.value];
    if (row && key === "Enter") enter(row);
    else if (row && key === " ") toggle(row);
    else return false;
    return true;
  }

  function draw(index: number, slot: Slot): JSX.Element | undefined {
    const row = rows.value[index];
    if (!row) return undefined;
    const heads = !row.hit && !row.unlisted;
    const ticked = tickOf(row);
    const onClick = ({ target }: MouseEvent): void => {
      onCursor(index);
      if (target instanceof Element && target.closest(".tick")) toggle(row);
      else if (!row.hit) enter(row);
    };
    return (
      // biome-ignore lint/a11y: the tree holds the focus, and takes the keys
      <div
        {...slot}
        key={index}
        class={heads ? "row draft" : "row hit"}
        role="treeitem"
        aria-level={heads ? 1 : 2}
        aria-checked={ticked}
        onClick={onClick}
      >
        {ticked !== undefined && (
          <span class="tick" title={t(heads ? "search.include" : "search.include_hit")}>
            {ticked === true && <Icon name="check" small />}
          </span>
        )}
        {heads && <Heading {...row.of} />}
        {row.hit && <Words {...row.hit} next={ticked ? replacement.value : ""} />}
        {row.unlisted && <span class="hint">{t("search.more", { count: row.unlisted })}</span>}
      </div>
    );
  }

  if (rows.value.length === 0) return null;
  return (
    <LongList
      list={list}
      class="hits"
      role="tree"
      aria-label={t("search.results")}
      length={rows.value.length}
      cursor={cursor.value}
      row={draw}
      onCursor={onCursor}
      onKey={onKey}
      onFocus={({ currentTarget }) => {
        if (cursor.value < 0 && currentTarget.matches(":not(:active)")) onCursor(1);
      }}
    />
  );
}

function Heading({ path, total }: DraftHits): JSX.Element {
  return (
    <>
      <OneLine text={path.replace(/\.md$/, "")} />
      <span class="hint push">{total}</span>
    </>
  );
}

function Words({ before, text, after, next }: Hit & { next: string }): JSX.Element {
  return (
    <span class="words" lang={langOf(before + text + after)}>
      <span class="before">{before}</span>
      <span class="one-line found">
        {next ? <del>{text}</del> : <mark>{text}</mark>}
        {next && <ins>{next}</ins>}
        {after}
      </span>
    </span>
  );
}
