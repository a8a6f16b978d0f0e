// The two switches that narrow a search: letter case, and whole words.

import type { JSX } from "preact";
import type { Query } from "../engine/protocol";
import { t } from "../i18n";
import { Button, IconButton } from "./Button";

interface Props {
  query: Query;
  onChange: (change: Partial<Query>) => void;
}

export function QueryOptions({ query: { match_case, whole_word }, onChange }: Props): JSX.Element {
  return (
    <>
      <Button
        class="icon-button"
        title={t("search.match_case")}
        aria-label={t("search.match_case")}
        aria-pressed={match_case}
        action="match-case"
        onClick={() => onChange({ match_case: !match_case })}
      >
        Aa
      </Button>
      <IconButton
        icon="word"
        small
        label={t("search.whole_word")}
        aria-pressed={whole_word}
        action="whole-word"
        onClick={() => onChange({ whole_word: !whole_word })}
      />
    </>
  );
}
