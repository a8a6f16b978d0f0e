// The writer's or the model's words on one line, in the face of their own script.

import type { JSX } from "preact";
import { langOf } from "./script";

/** A tooltip gives the whole of a line that is cut short. */
function offerWhole({ currentTarget }: Event): void {
  const line = currentTarget as HTMLElement;
  if (line.scrollWidth > line.clientWidth) line.title = line.textContent;
  else line.removeAttribute("title");
}

export function OneLine({ text }: { text: string }): JSX.Element {
  return (
    <span class="one-line" lang={langOf(text)} onPointerEnter={offerWhole}>
      {text}
    </span>
  );
}
