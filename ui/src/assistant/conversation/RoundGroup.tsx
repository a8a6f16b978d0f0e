// Some rounds that are laid out only once they come into sight. Every frame asks of each such box
// whether it is in sight, so one for each round would slow a long session.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** In px, as `.sheaf` has it. */
const GUESSED_HEIGHT = 1600;

/** Scrolled into from below, a sheaf takes its real height, and would push away what is being read. */
function growUpwards(sheaf: HTMLElement): () => void {
  let height = sheaf.offsetHeight;
  const observer = new ResizeObserver(() => {
    const thread = sheaf.closest(".thread");
    if (thread && height === GUESSED_HEIGHT) {
      const isAbove = sheaf.getBoundingClientRect().top < thread.getBoundingClientRect().top;
      if (isAbove) thread.scrollTop += sheaf.offsetHeight - height;
    }
    height = sheaf.offsetHeight;
  });
  observer.observe(sheaf);
  return () => observer.disconnect();
}

export function Sheaf({ children }: { children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (box.current ? growUpwards(box.current) : undefined), []);
  return (
    <div ref={box} class="sheaf">
      {children}
    </div>
  );
}
