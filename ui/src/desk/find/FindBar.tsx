// The bar for finding and replacing, above the text.

import { findNext, findPrevious, getSearchQuery, replaceNext } from "@codemirror/search";
import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { language, t } from "../../i18n";
import { IconButton } from "../../parts/IconButton";
import { belongsToInputMethod } from "../../parts/ime";
import { QueryField } from "../../parts/QueryField";
import { closeFind, lookFor, replaceEvery, replacing, want, wanted } from "./commands";
import { MOST_COUNTED, matchesOf } from "./query";

/** Counting reads the whole draft, so it waits for a pause. */
const PAUSE_MS = 150;

/** What Replace all did, and the state that it left. */
interface Replaced {
  count: number;
  state: EditorState;
}

function isNews({ count, state: then }: Replaced, now: EditorState): boolean {
  return (
    count > 0 &&
    then.doc === now.doc &&
    then.selection.eq(now.selection) &&
    getSearchQuery(then) === getSearchQuery(now)
  );
}

interface MatchesProps {
  state: EditorState;
  replaced: Replaced | null;
}

function Matches({ state, replaced }: MatchesProps): JSX.Element {
  const query = getSearchQuery(state);
  const [starts, setStarts] = useState<number[] | null>(null);
  useEffect(() => {
    const timer = setTimeout(
      () => setStarts(query.valid ? matchesOf(query, state) : null),
      PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [query, state.doc]);

  const { from, empty } = state.selection.main;
  const index = starts && !empty ? starts.indexOf(from) + 1 : 0;
  const count = starts?.length ?? 0;
  const total = count > MOST_COUNTED ? `${MOST_COUNTED.toLocaleString(language.value)}+` : count;
  const key = index ? "desk.position" : count ? "desk.find.matches" : "desk.find.none";
  return (
    <span class="matches" role="status">
      {replaced && isNews(replaced, state)
        ? t("desk.find.replaced", { total: replaced.count.toLocaleString(language.value) })
        : starts && t(key, { index, total, count })}
    </span>
  );
}

/** A field's keys, of which it uses only Enter. */
function onEnter(act: (event: KeyboardEvent) => void): (event: KeyboardEvent) => boolean {
  return (event) => {
    if (event.key === "Enter") act(event);
    return event.key === "Enter";
  };
}

export function FindBar({ view, state }: { view: EditorView; state: EditorState }): JSX.Element {
  const { words, replacement, matchCase, wholeWord } = wanted.value;
  const [replaced, setReplaced] = useState<Replaced | null>(null);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || belongsToInputMethod(event)) return;
    event.preventDefault();
    closeFind(view);
  };
  return (
    <search
      class="find"
      lang={language.value}
      aria-label={t("desk.find.find")}
      onKeyDown={onKeyDown}
    >
      <div class="box">
        <QueryField
          name="find"
          class=""
          label={t("desk.find.find")}
          initial={words}
          onQuery={(words) => lookFor(view, { words })}
          onKey={onEnter(({ shiftKey }) => words && (shiftKey ? findPrevious : findNext)(view))}
        />
        <Matches state={state} replaced={replaced} />
      </div>
      {/* Before the buttons, so that Tab goes from one field to the other. */}
      {replacing.value && (
        <div class="box second">
          <QueryField
            name="replace"
            class=""
            label={t("desk.find.replace")}
            initial={replacement}
            onQuery={(replacement) => want(view, { replacement })}
            onKey={onEnter(() => words && replaceNext(view))}
          />
        </div>
      )}
      <div class="buttons">
        <IconButton
          icon="up"
          small
          label={t("desk.find.previous")}
          disabled={!words}
          onClick={() => findPrevious(view)}
        />
        <IconButton
          icon="down"
          small
          label={t("desk.find.next")}
          disabled={!words}
          onClick={() => findNext(view)}
        />
        <button
          type="button"
          class="icon-button"
          aria-label={t("desk.find.matchCase")}
          title={t("desk.find.matchCase")}
          aria-pressed={matchCase}
          onClick={() => lookFor(view, { matchCase: !matchCase })}
        >
          Aa
        </button>
        <IconButton
          icon="word"
          small
          label={t("desk.find.wholeWord")}
          aria-pressed={wholeWord}
          data-action="whole-word"
          onClick={() => lookFor(view, { wholeWord: !wholeWord })}
        />
        <IconButton
          icon="swap"
          small
          label={t("desk.find.replaceOne")}
          aria-pressed={replacing.value}
          data-action="replacing"
          onClick={() => {
            replacing.value = !replacing.value;
          }}
        />
        <IconButton
          icon="close"
          small
          label={t("desk.find.close")}
          onClick={() => closeFind(view)}
        />
      </div>
      {replacing.value && (
        <div class="buttons second">
          <button
            type="button"
            class="button"
            data-action="replace"
            onClick={() => words && replaceNext(view)}
          >
            {t("desk.find.replaceOne")}
          </button>
          <button
            type="button"
            class="button"
            data-action="replace-all"
            onClick={() => setReplaced({ count: replaceEvery(view), state: view.state })}
          >
            {t("desk.find.replaceAll")}
          </button>
        </div>
      )}
    </search>
  );
}
