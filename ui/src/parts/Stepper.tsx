// Buttons to the previous and the next of something, with the present place between them.

import type { JSX } from "preact";
import { IconButton } from "./Button";

interface Props {
  previous: string;
  next: string;
  children: string;
  onStep: (by: 1 | -1) => void;
}

export function Stepper({ previous, next, children, onStep }: Props): JSX.Element {
  return (
    <div class="stepper beside">
      <IconButton icon="left" small label={previous} action="previous" onClick={() => onStep(-1)} />
      <span role="status">{children}</span>
      <IconButton icon="right" small label={next} action="next" onClick={() => onStep(1)} />
    </div>
  );
}
