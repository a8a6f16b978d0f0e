// Search and replace across the drafts, in the sidebar's place.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { listen } from "../../engine/client";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";
import { onEscape } from "../../parts/escape";
import { QueryField } from "../../parts/QueryField";
import { QueryOptions } from "../../parts/QueryOptions";
import { setter } from "../../parts/signals";
import { Hits } from "./Hits";
import {
  closeSearch,
  focusRequests,
  found,
  included,
  replaceAll,
  replacement,
  replacing,
  search,
  summaryOf,
  undoable,
  undoReplace,
  want,
  wanted,
} from "./store";
import "./search.css";

/** How long the query, or a draft, must be still, in ms, before the drafts are searched. */
const QUERY_STILL = 150;
const DRAFT_STILL = 600;

function useFreshResults(): void {
  useEffect(() => {
    let timer = setTimeout(search, QUERY_STILL);
    const stopListening = listen("draft", (event) => {
      const rewritten = event.type === "updated" && event.update.splices.length > 0;
      if (!rewritten && event.type !== "listed") return;
      clearTimeout(timer);
      timer = setTimeout(search, DRAFT_STILL);
    });
    return () => {
      stopListening();
      clearTimeout(timer);
    };
  }, [wanted.value]);
}

export function Search(): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const hits = useRef<HTMLDivElement>(null);
  const inexact = found.value?.drafts.some(({ exact, total }) => exact < total);
  const unread = found.value?.unread ?? [];
  useFreshResults();
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, [focusRequests.value]);

  function onKey({ key }: KeyboardEvent): boolean {
    if (key !== "ArrowDown" && key !== "Enter") return false;
    hits.current?.focus();
    return true;
  }

  /** Its button is about to be disabled or to go, and would take the focus with it. */
  const thenToField = (act: () => Promise<void>) => (): void => {
    input.current?.focus();
    void act();
  };
  const undo = thenToField(undoReplace);

  return (
    <section class="search pane" aria-label={t("search.name")} onKeyDown={onEscape(closeSearch)}>
      <div class="line beside">
        <QueryField
          label={t("search.name")}
          name="query"
          input={input}
          initial={wanted.value.words}
          onKey={onKey}
          onQuery={(words) => want({ words })}
        />
        <QueryOptions query={wanted.value} onChange={want} />
      </div>
      <div class="line beside">
        <QueryField
          label={t("search.with")}
          name="with"
          initial={replacement.value}
          onKey={onKey}
          onQuery={setter(replacement)}
        />
        <Button
          look="outline"
          action="replace-all"
          disabled={replacing.value || included().length === 0}
          onClick={thenToField(replaceAll)}
        >
          {t("search.replace_all")}
        </Button>
      </div>
      <div class="line outcome spread">
        <p class="hint" role="status">
          {summary()}
        </p>
        {undoable.value && (
          <Button action="undo-replace" disabled={replacing.value} onClick={undo}>
            {t("search.undo")}
          </Button>
        )}
      </div>
      {/* Says why some hits begin unticked, once there is something to replace them with. */}
      {inexact && replacement.value && <p class="hint inexact">{t("search.inexact")}</p>}
      {unread[0] !== undefined && (
        <p class="hint unread">{t("search.unread", { count: unread.length, path: unread[0] })}</p>
      )}
      <Hits list={hits} />
    </section>
  );
}

function summary(): string {
  if (!found.value) return "";
  const { total, drafts } = found.value;
  return total > 0 ? summaryOf(total, drafts.length) : t("search.none");
}
