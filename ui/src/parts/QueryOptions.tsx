// The two switches that narrow a search: letter case, and whole words.

import type { JSX } from "preact";
import type { Query } from "../engine/protocol";
import { t } from "../i18n";
import { IconButton } from "./IconButton";

interface Props {
  query: Query;
  onChange: (change: Partial<Query>) => void;
}

export function QueryOptions({ query: { match_case, whole_word }, onChange }: Props): JSX.Element {
  return (
    <>
      <button
        type="button"
        class="icon-button"
        title={t("search.match_case")}
        aria-label={t("search.match_case")}
        aria-pressed={match_case}
        data-action="match-case"
        onClick={() => onChange({ match_case: !match_case })}
      >
        Aa
      </button>
      <IconButton
        icon="word"
        small
        label={t("search.whole_word")}
        aria-pressed={whole_word}
        data-action="whole-word"
        onClick={() => onChange({ whole_word: !whole_word })}
      />
    </>
  );
}
