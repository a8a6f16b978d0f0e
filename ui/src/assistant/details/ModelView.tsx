// Behind the scenes: a round as the model saw it, turn by turn, as plain text.

import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { request } from "../../engine/client";
import type { MessagePart, ModelView as Round, SessionId, TurnView } from "../../engine/protocol";
import { t } from "../../i18n";
import { useAnswer } from "../../parts/answer";
import { Button } from "../../parts/Button";
import { Dialog } from "../../parts/Dialog";
import { Explanation } from "../../parts/Explanation";
import { Icon } from "../../parts/Icon";
import { Stepper } from "../../parts/Stepper";
import { setTo } from "../../parts/signals";
import { liveTurn, transcript } from "../../state/sessions/store";
import { lastRound } from "../../state/sessions/transcript";
import { costOf } from "./amounts";

/** A longer text is cut to this many characters until the writer asks for the rest. */
const LONG = 1200;

export function ModelView(props: { session: SessionId; onClose: () => void }): JSX.Element {
  const { session, onClose } = props;
  const last = useComputed(() => lastRound(transcript.value)).value;
  const chosen = useSignal(last);
  const round = chosen.value;
  const view = useAnswer(async () => {
    const seen = await request({ area: "session", type: "model_view", session, round });
    return { round, ...seen };
  }, [round, liveTurn.value]);
  const step = (by: number): void => {
    chosen.value = Math.max(1, Math.min(last, round + by));
  };

  const stepper = (
    <Stepper previous={t("scenes.previous")} next={t("scenes.next")} onStep={step}>
      {t("scenes.round", { round, last })}
    </Stepper>
  );
  return (
    <Dialog class="scenes" title={t("scenes.name")} tools={last > 1 && stepper} onClose={onClose}>
      <Explanation problem={view.problem} />
      {view.value && <Requests key={view.value.round} {...view.value} />}
    </Dialog>
  );
}

function Requests({ system, tools, earlier, turns, unanswered }: Round): JSX.Element {
  const names = tools.map(({ name }) => name).join(t("trace.comma"));
  return (
    <>
      <p class="hint lede">{t("scenes.lede")}</p>
      <Folded name="system" title={t("scenes.system")}>
        <pre>{system}</pre>
      </Folded>
      <Folded name="tools" title={t("scenes.tools", { names })}>
        {tools.map(({ name, description, schema }) => (
          <Entry key={name} kind="tool" label={name} text={`${description}\n\n${schema}`} />
        ))}
      </Folded>
      {earlier.length > 0 && (
        <Folded name="earlier" title={t("scenes.earlier")}>
          <Messages said={earlier} />
        </Folded>
      )}
      {turns.map((turn) => (
        <Turn key={turn.turn} {...turn} />
      ))}
      {unanswered.length > 0 && (
        <section class="scene">
          <h3>{t("scenes.unanswered")}</h3>
          <Messages said={unanswered} />
        </section>
      )}
    </>
  );
}

/** What is inside is drawn only while it is open. */
function Folded(props: { name: string; title: string; children: ComponentChildren }): JSX.Element {
  const open = useSignal(false);
  return (
    <details
      data-part={props.name}
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary>
        <Icon name="right" small />
        {props.title}
      </summary>
      {open.value && props.children}
    </details>
  );
}

function Turn(view: TurnView): JSX.Element {
  const { turn, provider, model, messages, reset, sent, reply, stop, spent } = view;
  const { input, cache_read, cache_write, output } = spent;
  const facts = [
    t(`scenes.stop.${stop}`),
    t("scenes.tokens", { input, output }),
    t("scenes.cache", { cache_read, cache_write }),
    costOf(spent),
  ];
  return (
    <section class="scene">
      <h3>
        {t("round.turn", { turn })}
        <span class="hint">
          {provider} · {model} · {t("scenes.messages", { count: messages })}
        </span>
      </h3>
      {reset && <p class="hint">{t("compaction.reset")}</p>}
      <Messages said={sent} />
      <Messages said={reply} />
      <p class="hint facts">{facts.filter(Boolean).join(" · ")}</p>
    </section>
  );
}

function entryOf(said: MessagePart): { label: string; text: string; id?: string } {
  switch (said.type) {
    case "call":
      return { label: t("scenes.said.call", said), text: said.arguments, id: said.id };
    case "result": {
      const label = t(said.is_error ? "scenes.said.error" : "scenes.said.result");
      return { label, text: said.text, id: said.call_id };
    }
    default:
      return { label: t(`scenes.said.${said.type}`), text: said.text };
  }
}

function Messages({ said }: { said: MessagePart[] }): JSX.Element[] {
  return said.map((one, place) => <Entry key={place} kind={one.type} {...entryOf(one)} />);
}

function Entry(props: { kind: string; label: string; text: string; id?: string }): JSX.Element {
  const { kind, label, text, id } = props;
  const whole = useSignal(false);
  const long = text.length > LONG;
  return (
    <div class="said" data-said={kind}>
      <div>
        <b>{label}</b>
        {id && (
          <span class="hint one-line" title={id}>
            {id}
          </span>
        )}
      </div>
      <div>
        <pre>
          {long && !whole.value ? `${text.slice(0, LONG).replace(/\p{Surrogate}$/u, "")}…` : text}
        </pre>
        {long && (
          <Button class="hint" aria-expanded={whole.value} onClick={setTo(whole, !whole.value)}>
            {t(whole.value ? "scenes.less" : "scenes.more")}
          </Button>
        )}
      </div>
    </div>
  );
}
