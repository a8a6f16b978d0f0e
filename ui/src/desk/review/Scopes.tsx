// The card's verdicts on a whole Edit and on a whole round.

import type { JSX } from "preact";
import type { SuggestionView } from "../../engine/protocol";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";
import { Icon } from "../../parts/Icon";
import { MAC } from "../../parts/keys";
import { type Choice, type Scope, within } from "./commands";

interface Props {
  suggestion: SuggestionView;
  pending: readonly SuggestionView[];
  onDecide: (type: Choice, scope: Scope) => void;
}

const MODIFIERS = { edit: ["Shift", "⇧"], round: ["Alt", "⌥"] } as const;
const KEYS = { accept: ["Enter", "enter"], reject: ["Backspace", "backspace"] } as const;

export function Scopes({ suggestion, pending, onDecide }: Props): JSX.Element {
  const { type: source } = suggestion.origin;
  // What no model proposed belongs to no Edit and to no round.
  const whole = source === "proofreader" || source === "person" ? source : null;
  const scopes: Scope[] = whole ? ["edit"] : ["edit", "round"];
  return (
    <div class="scopes">
      {scopes.map((scope) => {
        const count = within(scope, suggestion, pending).length;
        const name = t(`desk.scope.${whole ?? scope}`, { count });
        const [modifier, sign] = MODIFIERS[scope];
        return (
          <fieldset key={scope} class="beside" aria-label={name}>
            <span>{name}</span>
            {(["accept", "reject"] as const).map((type) => (
              <Button
                key={type}
                action={`${type}-${scope}`}
                aria-keyshortcuts={`${modifier}+${KEYS[type][0]}`}
                onClick={() => onDecide(type, scope)}
              >
                {t(`desk.${type}`)}
                <kbd>
                  {MAC ? sign : modifier}
                  <Icon name={KEYS[type][1]} small />
                </kbd>
              </Button>
            ))}
          </fieldset>
        );
      })}
    </div>
  );
}
