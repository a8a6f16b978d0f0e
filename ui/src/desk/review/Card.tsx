// The current suggestion's card: its reason, its warnings, and the verdicts.

import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { request } from "../../engine/client";
import type { SuggestionId, SuggestionView } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Button, IconButton } from "../../parts/Button";
import { Icon } from "../../parts/Icon";
import { InlineEditor } from "../../parts/InlineEditor";
import { belongsToInputMethod } from "../../parts/ime";
import { report } from "../../parts/notices";
import { scriptOf } from "../../parts/script";
import { draftOf } from "../../state/drafts/draft";
import { reviewOf } from "../../state/review/field";
import { focusCard } from "../../state/review/focus";
import {
  adjustCurrent,
  type Choice,
  decideCurrent,
  decideScope,
  rejectSpellings,
  type Scope,
  step,
} from "./commands";
import { useHalves } from "./halves";
import { LeftNotice } from "./LeftNotice";
import { Scopes } from "./Scopes";
import { verbFor, Warnings } from "./Warnings";
import { Wordings, wordingsOf } from "./Wordings";

interface Props {
  view: EditorView;
  state: EditorState;
  suggestion: SuggestionView;
}

/** A screen reader says this much of a change as its card comes up. The rest is in the page. */
const SPOKEN = 300;

const STEPS: Record<string, 1 | -1> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const CHOICES: Record<string, Choice> = { Enter: "accept", Backspace: "reject", Delete: "reject" };

export function Card({ view, state, suggestion }: Props): JSX.Element {
  const [adjusted, setAdjusted] = useState<SuggestionId | null>(null);
  const [more, setMore] = useState(false);
  const { pending, summary } = reviewOf(state);
  const halves = useHalves(draftOf(state), suggestion.id, pending.members);
  const adjusting = adjusted === suggestion.id;
  useLayoutEffect(() => () => setAdjusted(null), [suggestion.id]);

  const decide = (type: Choice, scope?: Scope): void => {
    focusCard(view);
    if (scope) decideScope(view, type, scope);
    else decideCurrent(view, type);
  };

  const stopAdjusting = (): void => {
    focusCard(view);
    setAdjusted(null);
  };

  const choose = (wording: string): void => {
    focusCard(view);
    adjustCurrent(view, wording);
  };

  const commandFor = (event: KeyboardEvent): (() => void) | undefined => {
    const { key, shiftKey, altKey } = event;
    const [direction, type] = [STEPS[key], CHOICES[key]];
    const scope = altKey ? "round" : shiftKey ? "edit" : undefined;
    // On a button, Enter presses that button.
    if (key === "Enter" && event.target !== event.currentTarget) return undefined;
    // A key held down would decide on suggestions that nobody has read.
    if (type) return () => event.repeat || decide(type, scope);
    if (scope) return undefined;
    if (direction) return () => step(view, direction);
    const wording = wordingsOf(suggestion)[Number(event.code.replace(/^(Digit|Numpad)/, "")) - 1];
    if (wording !== undefined) return () => event.repeat || choose(wording);
    const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : event.code.replace("Key", "");
    return letter === "E" ? () => setAdjusted(suggestion.id) : undefined;
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (adjusting || event.ctrlKey || event.metaKey || belongsToInputMethod(event)) return;
    const command = commandFor(event);
    if (command) event.preventDefault();
    command?.();
  };

  const action = (name: Choice | "adjust", keys: string, sign: ComponentChildren): JSX.Element => (
    <Button
      look={name === "accept" ? "primary" : ""}
      action={name}
      aria-keyshortcuts={keys}
      onClick={() => (name === "adjust" ? setAdjusted(suggestion.id) : decide(name))}
    >
      {t(`desk.${name}`)}
      <kbd>{sign}</kbd>
    </Button>
  );

  const position = { index: pending.indexOf(suggestion.id) + 1, total: pending.length };
  const spoken = { old: suggestion.old.slice(0, SPOKEN), new: suggestion.new.slice(0, SPOKEN) };
  return (
    <div
      class="suggestion card"
      role="dialog"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: Tab leads here from the text.
      tabIndex={0}
      lang={language.value}
      aria-label={t("desk.card", position)}
      onKeyDown={onKeyDown}
    >
      <div class="about" aria-live="polite">
        {summary && <LeftNotice view={view} summary={summary} />}
        <p class="spoken">{t(`desk.spoken.${verbFor(suggestion)}`, spoken)}</p>
        <p lang={scriptOf(suggestion.reason) ?? undefined}>{reasonFor(suggestion)}</p>
        <Warnings warnings={suggestion.warnings} halves={halves} />
      </div>
      {adjusting ? (
        <InlineEditor
          draft={draftOf(state)}
          topic={`${suggestion.id} ${suggestion.new}`}
          label={t("desk.wording")}
          confirm={t("desk.accept")}
          initial={suggestion.new}
          onCancel={stopAdjusting}
          onConfirm={(wording) => {
            stopAdjusting();
            adjustCurrent(view, wording);
          }}
        />
      ) : (
        // biome-ignore lint/a11y/noStaticElementInteractions: it only holds the focus back until the click, since marks that recede on blur would move the buttons.
        <div onMouseDown={(event) => event.preventDefault()}>
          <Wordings suggestion={suggestion} onChoose={choose} />
          <div class="actions">
            {action("accept", "Enter", <Icon name="enter" small />)}
            {action("adjust", "E", "E")}
            {action("reject", "Backspace", <Icon name="backspace" small />)}
            {pending.length > 1 && (
              <IconButton
                icon={more ? "up" : "down"}
                small
                label={t("desk.more")}
                action="more"
                aria-expanded={more}
                onClick={() => setMore(!more)}
              />
            )}
          </div>
          <LearnWord view={view} suggestion={suggestion} />
          {more && pending.length > 1 && (
            <Scopes suggestion={suggestion} pending={pending.members} onDecide={decide} />
          )}
        </div>
      )}
    </div>
  );
}

function reasonFor({ reason, origin }: SuggestionView): string {
  if (origin.type === "person") {
    return t(reason ? "desk.fromWithReason" : "desk.from", { name: origin.name, reason });
  }
  return origin.type === "undo" ? t("desk.undoes", { round: origin.round }) : reason;
}

/** Takes a spelling's word into the writer's dictionary, and withdraws its findings. */
function LearnWord({ view, suggestion }: Omit<Props, "state">): JSX.Element | null {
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
