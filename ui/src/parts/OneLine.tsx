// The writer's or the model's words on one line, in the face of their own script.

import type { JSX } from "preact";
import { langOf } from "./script";

export function OneLine({ text }: { text: string }): JSX.Element {
  return (
    <span class="one-line" lang={langOf(text)}>
      {text}
    </span>
  );
}
