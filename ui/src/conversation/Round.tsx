// One round: the writer's prompt, and all the work that it caused.

import { useSignal } from "@preact/signals";
import { Fragment, type JSX } from "preact";
import type { ItemView, Plan } from "../engine/protocol";
import { t } from "../i18n";
import { Icon } from "../parts/Icon";
import { OneLine } from "../parts/OneLine";
import { langOf } from "../parts/script";
import { PlanCard } from "../plan/PlanCard";
import { type Arranged, arrange, type Passage } from "./arrange";
import { Blocks } from "./Blocks";
import { Ending } from "./Ending";
import { Fold, Thinking, Waiting } from "./Thinking";
import { Trace } from "./Trace";
import type { Live, RoundItems } from "./transcript";

interface Props {
  number: number;
  items: RoundItems;
  last: boolean;
  live: Live | null;
  /** The one plan of the session that can still be changed and carried out. */
  plan: Plan | null;
}

/** Like any component that reads a signal, it is drawn again only when a prop changes. */
export function Round({ number, items, last, live, plan }: Props): JSX.Element {
  const unfolded = useSignal(false);
  const { prompt, passages, ending } = arrange(items);
  const open = live?.open == null ? undefined : items.get(live.open);
  const firstThought = passages.find((passage) => passage.type === "thinking")?.items[0];

  function toggle(): void {
    unfolded.value = !unfolded.value;
  }

  function draw(passage: Passage): JSX.Element {
    switch (passage.type) {
      case "trace":
        return <Trace tools={passage.tools} />;
      case "reply":
        return <Reply item={passage.item} streaming={passage.item === open} plan={plan} />;
      case "thinking":
        return (
          <>
            {!last && passage.id === firstThought?.id && (
              <Fold first={firstThought} folded={!unfolded.value} onToggle={toggle} />
            )}
            {(last || unfolded.value) && (
              <Thinking items={passage.items} streaming={passage.items.at(-1) === open} />
            )}
          </>
        );
    }
  }

  return (
    <section class="round" aria-busy={live !== null}>
      <h3 class="label">
        {t(prompt?.mode === "plan" ? "round.planning" : "round.label", { round: number })}
      </h3>
      {prompt && <Prompt prompt={prompt} />}
      {passages.map((passage) => (
        <Fragment key={passage.id}>{draw(passage)}</Fragment>
      ))}
      {live && !open?.blocks.length && (
        <Waiting key={`turn ${live.turn}`} thinking={open?.body.type === "thinking"} />
      )}
      {!live && ending && <Ending ending={ending} last={last} silent={passages.length === 0} />}
    </section>
  );
}

function Prompt({ prompt }: { prompt: NonNullable<Arranged["prompt"]> }): JSX.Element {
  return (
    <>
      <p class="prompt" lang={langOf(prompt.text)}>
        {prompt.text}
      </p>
      {prompt.selection && (
        <p class="quoted">
          <Icon name="lines" small />
          <OneLine text={prompt.selection.slice(0, 200)} />
        </p>
      )}
      {prompt.plan.length > 0 && (
        <ol class="agreed">
          {prompt.plan.map(({ title, detail }, place) => (
            <li key={place} lang={langOf(title + detail)}>
              {title && <b>{title}</b>}
              {detail}
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

function Reply(props: { item: ItemView; streaming: boolean; plan: Plan | null }): JSX.Element {
  const { item, streaming, plan } = props;
  return (
    <div class={streaming ? "reply streaming" : "reply"}>
      {plan && item.plan === plan ? (
        <>
          <Blocks blocks={item.blocks.slice(0, plan.block)} />
          <PlanCard plan={plan} />
          <Blocks blocks={item.blocks.slice(plan.block + 1)} />
        </>
      ) : (
        <Blocks blocks={item.blocks} />
      )}
    </div>
  );
}
