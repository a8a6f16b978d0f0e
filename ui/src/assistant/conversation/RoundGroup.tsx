// Some rounds that are laid out only once they come into sight. Every frame asks of each such box
// whether it is in sight, so one for each round would slow a long session.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** In px, as `.round-group` has it. */
const GUESSED_HEIGHT = 1600;

/** Scrolled into from below, a group of rounds takes its real height, and would push away what is being read. */
function growUpwards(group: HTMLElement): () => void {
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

export function RoundGroup({ children }: { children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (box.current ? growUpwards(box.current) : undefined), []);
  return (
    <div ref={box} class="round-group">
      {children}
    </div>
  );
}
