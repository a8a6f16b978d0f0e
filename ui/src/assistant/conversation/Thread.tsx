// The rounds of the shown session. It follows the newest words unless the writer has scrolled up.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SessionId } from "../../engine/protocol";
import { t } from "../../i18n";
import { IconButton } from "../../parts/Button";
import { occupied, transcript, working } from "../../state/sessions/store";
import { lastRound, openPlan, type Transcript } from "../../state/sessions/transcript";
import { Round } from "./Round";

/** This close to the bottom, in pixels, counts as being there. */
const NEAR = 8;
/**
 * Rounds are laid out only once their group comes into sight. Every frame asks of each such box
 * whether it is in sight, so one for each round would slow a long session.
 */
const GROUP_SIZE = 10;
/** In px, as `.round-group` has it. */
const GUESSED_HEIGHT = 1600;

export function Thread({ session }: { session: SessionId }): JSX.Element {
  const view = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const following = useSignal(true);

  function follow(): void {
    if (!view.current) return;
    following.value = true;
    view.current.scrollTop = view.current.scrollHeight;
    lastTop.current = view.current.scrollTop;
  }

  function onScroll(): void {
    if (!view.current) return;
    const { scrollTop, scrollHeight, clientHeight } = view.current;
    if (scrollHeight - scrollTop - clientHeight < NEAR) following.value = true;
    else if (scrollTop < lastTop.current) following.value = false;
    lastTop.current = scrollTop;
  }

  // What the writer unfolds, or edits in a finished conversation, must stay under their hand.
  function hold({ target }: MouseEvent): void {
    const unfolds = target instanceof Element && target.closest("details");
    if (unfolds || !working.value) following.value = false;
  }

  // New words are followed before they are painted.
  useLayoutEffect(() => {
    if (following.value) follow();
  }, [transcript.value]);

  // Any other change of size waits a frame. Scrolling lays out the rounds that come into view,
  // and an observer may not resize what it observes.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      requestAnimationFrame(() => following.value && follow());
    });
    for (const box of [view.current, content.current]) if (box) observer.observe(box);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const { live } = transcript.value;
    // A pass that goes on after later rounds does so where it stands.
    if (live && live.round < lastRound(transcript.value)) following.value = false;
    else if (occupied.value) follow();
  }, [occupied.value]);

  return (
    <>
      <div ref={view} class="scroll thread" onScroll={onScroll} onClickCapture={hold}>
        <div ref={content} role="log" aria-label={t("panel.name")}>
          <Rounds session={session} {...transcript.value} />
        </div>
      </div>
      {working.value && !following.value && (
        <div class="to-latest">
          <IconButton icon="down" label={t("round.latest")} onClick={follow} />
        </div>
      )}
    </>
  );
}

function Rounds({ session, rounds, live }: Transcript & { session: SessionId }): JSX.Element[] {
  const plan = live ? null : openPlan({ rounds, live });
  const last = lastRound({ rounds, live });
  const drawn = [...rounds].map(([number, items]) => (
    <Round
      key={number}
      session={session}
      number={number}
      items={items}
      last={number === last}
      live={live?.round === number ? live : null}
      plan={plan}
    />
  ));
  return Array.from({ length: Math.ceil(drawn.length / GROUP_SIZE) }, (_, place) => (
    <div key={place} ref={growUpwards} class="round-group">
      {drawn.slice(place * GROUP_SIZE, (place + 1) * GROUP_SIZE)}
    </div>
  ));
}

/** Scrolled into from below, a group takes its real height, and would push away what is read. */
function growUpwards(group: HTMLElement | null): (() => void) | undefined {
  if (!group) return undefined;
  let height = group.offsetHeight;
  const observer = new ResizeObserver(() => {
    const thread = group.closest(".thread");
    if (thread && height === GUESSED_HEIGHT) {
      const isAbove = group.getBoundingClientRect().top < thread.getBoundingClientRect().top;
      if (isAbove) thread.scrollTop += group.offsetHeight - height;
    }
    height = group.offsetHeight;
  });
  observer.observe(group);
  return () => observer.disconnect();
}
