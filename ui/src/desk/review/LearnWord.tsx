// On a spelling's card: takes the word into the writer's dictionary, and withdraws its findings.

import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { request } from "../../engine/client";
import type { SuggestionView } from "../../engine/protocol";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";
import { report } from "../../parts/notices";
import { draftOf } from "../../state/drafts/draft";
import { focusCard } from "../../state/review/focus";
import { rejectSpellings } from "./commands";

interface Props {
  view: EditorView;
  suggestion: SuggestionView;
}

export function LearnWord({ view, suggestion }: Props): JSX.Element | null {
  if (!suggestion.spelling) return null;
  const learn = async (): Promise<void> => {
    const word = suggestion.old;
    focusCard(view);
    await request({ area: "proofread", type: "learn", word });
    rejectSpellings(draftOf(view.state).replica, word);
  };
  return (
    <Button look="learn" action="learn" onClick={() => learn().catch(report)}>
      {t("desk.learn", { word: suggestion.old })}
    </Button>
  );
}
