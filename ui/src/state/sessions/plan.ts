// The writer's working copy of a plan, which the engine stores as it changes.

import { type Signal, signal } from "@preact/signals";
import { request } from "../../engine/client";
import type { Plan, PlanStep, SessionId } from "../../engine/protocol";
import { report } from "../../parts/notices";
import { Sequence } from "../../parts/tasks";

/** `key` stays with a step wherever it is moved. */
export type Step = PlanStep & { key: number };

let keys = 0;
const copies = new WeakMap<Plan, Signal<Step[]>>();

export function newStep(step: PlanStep = { title: "", detail: "" }): Step {
  return { ...step, key: keys++ };
}

/** It outlives the card, so changes survive a visit to another session. */
export function workingCopy(plan: Plan): Signal<Step[]> {
  const copy = copies.get(plan) ?? signal(plan.steps.map((step) => newStep(step)));
  copies.set(plan, copy);
  return copy;
}

/** The changes that are on their way to the engine. */
export const planSaves = new Sequence();

/** `item` is the reply that holds the plan. */
export function revise(session: SessionId, item: number, plan: Plan, steps: Step[]): void {
  const copy = workingCopy(plan);
  copy.value = steps;
  planSaves
    .run(async () => {
      if (copy.peek() !== steps) return;
      await request({ area: "session", type: "revise_plan", session, item, steps: agreed(steps) });
    })
    .catch(report);
}

export function moved(steps: Step[], key: number, to: number): Step[] {
  const step = steps.find((step) => step.key === key);
  if (!step || !steps[to] || steps[to] === step) return steps;
  return steps.filter((other) => other !== step).toSpliced(to, 0, step);
}

/** The steps to carry out: those that say something. */
export function agreed(steps: Step[]): PlanStep[] {
  return steps
    .map(({ title, detail }) => ({ title: title.trim(), detail: detail.trim() }))
    .filter(({ title, detail }) => title || detail);
}
