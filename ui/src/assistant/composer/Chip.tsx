// Something that goes with a prompt, and can be taken off it: the selection, or a file.

import type { JSX } from "preact";
import { IconButton } from "../../parts/Button";
import { Icon, type IconName } from "../../parts/Icon";
import { OneLine } from "../../parts/OneLine";
import { thenToComposer } from "../../state/sessions/compose";

interface Props {
  icon: IconName;
  text: string;
  removal: string;
  onRemove: () => void;
}

export function Chip({ icon, text, removal, onRemove }: Props): JSX.Element {
  return (
    <div class="chip beside">
      <Icon name={icon} small />
      <OneLine text={text} />
      <IconButton icon="close" small label={removal} onClick={thenToComposer(onRemove)} />
    </div>
  );
}
