// The bar for finding and replacing, above the text.

import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { language, t } from "../../i18n";
import { Button, IconButton } from "../../parts/Button";
import { onEscape } from "../../parts/escape";
import { QueryField } from "../../parts/QueryField";
import { QueryOptions } from "../../parts/QueryOptions";
import { setTo, setter } from "../../parts/signals";
import {
  closeFind,
  findAgain,
  lookFor,
  refresh,
  replaceAll,
  replaced,
  replacement,
  replaceOne,
  replaceRest,
  replacing,
  wanted,
} from "./commands";
import { matches, selectedAmong } from "./state";

/** A search reads the whole draft, so after typing it waits for a pause. */
const PAUSE_MS = 250;

function countOf(state: EditorState): string {
  const known = state.field(matches);
  if (!known?.query.words) return "";
  const count = known.places.length;
  const index = known.since.empty ? selectedAmong(known.places, state) + 1 : 0;
  const key = index ? "desk.position" : count ? "desk.find.matches" : "desk.find.none";
  return t(key, { index, total: count, count });
}

/** A field's keys, of which it uses only Enter. */
function onEnter(act: (event: KeyboardEvent) => void): (event: KeyboardEvent) => boolean {
  return (event) => {
    if (event.key === "Enter") act(event);
    return event.key === "Enter";
  };
}

export function FindBar({ view, state }: { view: EditorView; state: EditorState }): JSX.Element {
  const query = wanted.value;
  const { words } = query;
  const last = replaced.value;
  const outcome = last?.doc === state.doc && last.query === query ? last : null;
  useEffect(() => {
    // Asking Rust sends it the text, which would break off a word that is being composed.
    const timer = setTimeout(() => view.compositionStarted || refresh(view), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [query, state.doc, view.compositionStarted]);
  return (
    <search
      class="find"
      lang={language.value}
      aria-label={t("desk.find.find")}
      onKeyDown={onEscape(() => closeFind(view))}
    >
      <div class="box beside">
        <QueryField
          name="find"
          class=""
          label={t("desk.find.find")}
          initial={words}
          onQuery={(words) => lookFor(view, { words })}
          onKey={onEnter(({ shiftKey }) => findAgain(view, shiftKey ? "previous" : "next"))}
        />
        <span class="matches hint" role="status">
          {outcome ? t("desk.find.replaced", { total: outcome.count }) : countOf(state)}
        </span>
      </div>
      {/* Before the buttons, so that Tab goes from one field to the other. */}
      {replacing.value && (
        <div class="box beside second">
          <QueryField
            name="replace"
            class=""
            label={t("search.with")}
            initial={replacement.peek()}
            onQuery={setter(replacement)}
            onKey={onEnter(() => replaceOne(view))}
          />
        </div>
      )}
      <div class="buttons spread">
        {(["previous", "next"] as const).map((where) => (
          <IconButton
            key={where}
            icon={where === "next" ? "down" : "up"}
            small
            label={t(`desk.find.${where}`)}
            disabled={!words}
            onClick={() => findAgain(view, where)}
          />
        ))}
        <QueryOptions query={query} onChange={(change) => lookFor(view, change)} />
        <IconButton
          icon="swap"
          small
          label={t("desk.find.replaceOne")}
          aria-pressed={replacing.value}
          action="replacing"
          onClick={setTo(replacing, !replacing.value)}
        />
        <IconButton icon="close" small label={t("app.close")} onClick={() => closeFind(view)} />
      </div>
      {replacing.value && (
        <div class="buttons spread second">
          <Button action="replace" onClick={() => replaceOne(view)}>
            {t("desk.find.replaceOne")}
          </Button>
          <Button action="replace-all" onClick={() => replaceAll(view)}>
            {t("search.replace_all")}
          </Button>
        </div>
      )}
      {replacing.value && outcome && outcome.left.length > 0 && (
        <div class="left spread">
          <p class="hint" role="status">
            {t("desk.find.left", { count: outcome.left.length })}
          </p>
          <Button
            action="replace-rest"
            onClick={() => {
              replaceRest(view);
              view.focus();
            }}
          >
            {t("desk.find.replaceRest")}
          </Button>
        </div>
      )}
    </search>
  );
}
