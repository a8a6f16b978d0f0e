// One round: the writer's prompt, and all the work that it caused.

import { type Signal, useSignal } from "@preact/signals";
import { Fragment, type JSX } from "preact";
import type { Plan, SessionId } from "../../engine/protocol";
import { t } from "../../i18n";
import type { Live, RoundItems } from "../../state/sessions/transcript";
import { BriefChange } from "../brief/BriefChange";
import { PlanCard } from "../plan/PlanCard";
import { arrange, type Passage } from "./arrange";
import { Blocks } from "./Blocks";
import { Compacted } from "./Compacted";
import { Ending } from "./Ending";
import { Progress } from "./PassProgress";
import { Backtrack } from "./RoundActions";
import { Asked } from "./SentPrompt";
import { Fold, Thinking } from "./Thinking";
import { Trace } from "./ToolCalls";
import { Countdown, Waiting } from "./Waiting";

interface Props {
  session: SessionId;
  number: number;
  items: RoundItems;
  last: boolean;
  live: Live | null;
  /** The one plan of the session that can still be changed and carried out. */
  plan: Plan | null;
}

const set = (flag: Signal<boolean>, to: boolean) => (): void => {
  flag.value = to;
};

/** Like any component that reads a signal, it is drawn again only when a prop changes. */
export function Round({ session, number, items, last, live, plan }: Props): JSX.Element {
  const unfolded = useSignal(false);
  const pointed = useSignal(false);
  const focused = useSignal(false);
  const { prompt, pass, passages, ending, afterwards, edited } = arrange(items);
  const answered = passages.some((passage) => passage.type === "reply" && !passage.unfinished);
  const open = live?.open == null ? undefined : items.get(live.open);
  const summarising = [...passages, ...afterwards].some(
    (passage) => passage.type === "compaction" && passage.how === "working",
  );
  const firstThought = passages.find((passage) => passage.type === "thinking")?.items[0];

  function toggle(): void {
    unfolded.value = !unfolded.value;
  }

  function draw(passage: Passage): JSX.Element {
    switch (passage.type) {
      case "trace":
        return <Trace {...passage} />;
      case "brief":
        return <BriefChange {...passage} session={session} />;
      case "compaction":
        return <Compacted {...passage} />;
      case "reply":
        return (
          <Reply {...passage} session={session} streaming={passage.item === open} plan={plan} />
        );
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

  const keyed = (passage: Passage): JSX.Element => (
    <Fragment key={passage.id}>{draw(passage)}</Fragment>
  );

  return (
    <section
      class="round"
      aria-busy={live !== null}
      onPointerEnter={set(pointed, true)}
      onPointerLeave={set(pointed, false)}
      onFocusIn={set(focused, true)}
      onFocusOut={set(focused, false)}
    >
      <h3 class="label">
        {t(prompt?.mode === "plan" ? "round.planning" : "round.label", { round: number })}
      </h3>
      {prompt && (
        <>
          <Asked prompt={prompt} />
          <Backtrack
            session={session}
            round={number}
            prompt={prompt}
            wasPass={pass !== null}
            edited={edited}
            attended={pointed.value || focused.value}
          />
        </>
      )}
      {pass && <Progress {...pass} />}
      {passages.map(keyed)}
      {live?.retry && <Countdown key={`retry ${live.retry.due}`} retry={live.retry} />}
      {live && !live.retry && !pass && !summarising && !open?.blocks.length && (
        <Waiting key={`turn ${live.turn} ${live.open}`} thinking={open?.body.type === "thinking"} />
      )}
      {!live && ending && (
        <Ending
          ending={ending}
          resumable={last || pass ? number : null}
          silent={!answered && !pass}
          sectionsLeft={pass ? pass.total - pass.done.length : 0}
        />
      )}
      {afterwards.map(keyed)}
    </section>
  );
}

type ReplyProps = Extract<Passage, { type: "reply" }> & {
  session: SessionId;
  streaming: boolean;
  plan: Plan | null;
};

function Reply({ session, item, unfinished, streaming, plan }: ReplyProps): JSX.Element {
  if (unfinished) {
    return (
      <div class="unfinished">
        <p class="label">{t("round.unfinished")}</p>
        <Blocks blocks={item.blocks} />
      </div>
    );
  }
  return (
    <div class={streaming ? "reply streaming" : "reply"}>
      {plan && item.plan === plan ? (
        <>
          <Blocks blocks={item.blocks.slice(0, plan.block)} />
          <PlanCard session={session} item={item.id} plan={plan} />
          <Blocks blocks={item.blocks.slice(plan.block + 1)} />
        </>
      ) : (
        <Blocks blocks={item.blocks} />
      )}
    </div>
  );
}
