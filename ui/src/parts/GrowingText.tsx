// A text area as tall as its text. An unseen copy sets the height, so nothing is measured.

import type { ComponentProps, JSX, Ref } from "preact";

type Props = ComponentProps<"textarea"> & {
  value: string;
  textarea?: Ref<HTMLTextAreaElement>;
  onText: (text: string) => void;
};

export function GrowingText({ textarea, onText, class: kind = "", ...rest }: Props): JSX.Element {
  return (
    <div class={`growing ${kind}`} data-text={rest.value}>
      <textarea ref={textarea} onInput={(event) => onText(event.currentTarget.value)} {...rest} />
    </div>
  );
}
