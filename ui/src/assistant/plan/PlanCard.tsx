// A plan that the writer can reword, reorder, add to and then have carried out.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Plan, PlanStep, SessionId } from "../../engine/protocol";
import { t } from "../../i18n";
import { Button, IconButton } from "../../parts/Button";
import { GrowingText } from "../../parts/GrowingText";
import { Icon } from "../../parts/Icon";
import { langOf } from "../../parts/script";
import { thenToComposer } from "../../state/sessions/compose";
import { agreed, moved, newStep, revise, type Step, workingCopy } from "../../state/sessions/plan";
import { busy, carryOut } from "../../state/sessions/rounds";

/** Longer than this, in characters, and a step's two parts no longer fit side by side. */
const SHORT = { title: 16, detail: 28 };
const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

interface Props {
  session: SessionId;
  /** The reply that holds it. */
  item: number;
  plan: Plan;
}

export function PlanCard({ session, item, plan }: Props): JSX.Element {
  const steps = workingCopy(plan);
  const dragged = useSignal<number | null>(null);
  const announcement = useSignal("");
  const card = useRef<HTMLDivElement>(null);
  const focusNext = useRef<string | null>(null);

  useLayoutEffect(() => {
    if (focusNext.current) card.current?.querySelector<HTMLElement>(focusNext.current)?.focus();
    focusNext.current = null;
  });

  function change(next: Step[], focus: string): void {
    focusNext.current = focus;
    revise(session, item, plan, next);
  }

  function add(): void {
    const step = newStep();
    change([...steps.value, step], `[data-step="${step.key}"] textarea`);
  }

  function remove({ key }: Step): void {
    const others = steps.value.filter((step) => step.key !== key);
    change(others, ".add");
  }

  function reword({ key }: Step, words: Partial<PlanStep>): void {
    const next = steps.value.map((step) => (step.key === key ? { ...step, ...words } : step));
    revise(session, item, plan, next);
  }

  function move({ key }: Step, to: number): void {
    const next = moved(steps.value, key, to);
    if (next === steps.value) return;
    announcement.value = t("plan.moved", { number: to + 1, total: next.length });
    change(next, `[data-step="${key}"] .grip`);
  }

  // The window is listened to, since a row that is moved in the list loses a captured pointer.
  function drag(step: Step, down: PointerEvent): void {
    if (down.button !== 0) return;
    down.preventDefault();
    dragged.value = step.key;
    const gesture = new AbortController();
    const follow = ({ clientY }: PointerEvent): void => {
      const others = card.current?.querySelectorAll(`li:not([data-step="${step.key}"])`) ?? [];
      const boxes = Array.from(others, (row) => row.getBoundingClientRect());
      move(step, boxes.filter(({ top, height }) => top + height / 2 < clientY).length);
    };
    const drop = (): void => {
      dragged.value = null;
      gesture.abort();
    };
    window.addEventListener("pointermove", follow, { signal: gesture.signal });
    window.addEventListener("pointerup", drop, { signal: gesture.signal });
    window.addEventListener("pointercancel", drop, { signal: gesture.signal });
  }

  const titled = plan.steps.some(({ title }) => title);
  const short = plan.steps.every(
    ({ title, detail }) => title.length <= SHORT.title && detail.length <= SHORT.detail,
  );
  const ready = agreed(steps.value);

  return (
    <div ref={card} class={titled && short ? "plan card side-by-side" : "plan card"}>
      <header>
        <b>{t("plan.name")}</b>
        <span class="hint push">{t("plan.hint")}</span>
      </header>
      <ol>
        {steps.value.map((step, place) => (
          <li key={step.key} data-step={step.key} data-dragged={dragged.value === step.key}>
            <Words step={step} number={place + 1} titled={titled} onChange={reword} />
            <IconButton
              icon="grip"
              small
              class="grip"
              label={t("plan.move", { number: place + 1 })}
              onPointerDown={(event) => drag(step, event)}
              onKeyDown={(event) => {
                const by = ARROWS[event.key];
                if (!by) return;
                event.preventDefault();
                move(step, place + by);
              }}
            />
            <IconButton
              icon="close"
              small
              class="remove"
              label={t("plan.remove", { number: place + 1 })}
              onClick={() => remove(step)}
            />
          </li>
        ))}
      </ol>
      <div class="actions">
        <Button
          look="primary"
          action="carry-out"
          disabled={busy.value || ready.length === 0}
          onClick={thenToComposer(() => carryOut(ready))}
        >
          {t("plan.carry_out")}
        </Button>
        <Button look="add push" onClick={add}>
          <Icon name="plus" small />
          {t("plan.add")}
        </Button>
      </div>
      <span class="spoken" role="status">
        {announcement}
      </span>
    </div>
  );
}

interface WordsProps {
  step: Step;
  number: number;
  titled: boolean;
  onChange: (step: Step, words: Partial<PlanStep>) => void;
}

function Words({ step, number, titled, onChange }: WordsProps): JSX.Element {
  const parts = titled ? (["title", "detail"] as const) : (["detail"] as const);
  return (
    <div class="words" lang={langOf(step.title + step.detail)}>
      {parts.map((part) => (
        <GrowingText
          key={part}
          class={part}
          value={step[part]}
          aria-label={t(`plan.${part}`, { number })}
          placeholder={t(`plan.${part}_placeholder`)}
          onText={(text) => onChange(step, { [part]: text })}
        />
      ))}
    </div>
  );
}
