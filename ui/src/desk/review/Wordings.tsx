// The card's choice among several wordings, such as the spellings that a word may have been meant for.

import type { JSX } from "preact";
import type { SuggestionView } from "../../engine/protocol";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";

/** In the order of their number keys. None where there is no choice. */
export function wordingsOf(suggestion: SuggestionView): string[] {
  const { alternatives } = suggestion;
  return alternatives.length ? [suggestion.new, ...alternatives].slice(0, 9) : [];
}

interface Props {
  suggestion: SuggestionView;
  onChoose: (wording: string) => void;
}

export function Wordings({ suggestion, onChoose }: Props): JSX.Element | null {
  const wordings = wordingsOf(suggestion);
  if (!wordings.length) return null;
  return (
    <fieldset class="wordings" aria-label={t("desk.wordings")}>
      {wordings.map((wording, index) => (
        <Button
          key={wording}
          look="outline"
          aria-keyshortcuts={String(index + 1)}
          onClick={() => onChoose(wording)}
        >
          {wording}
          <kbd>{index + 1}</kbd>
        </Button>
      ))}
    </fieldset>
  );
}
