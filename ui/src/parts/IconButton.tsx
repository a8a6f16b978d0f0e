// A button that shows only an icon, and gives its name to the tooltip and to screen readers.

import type { ComponentProps, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

type Props = ComponentProps<"button"> & { icon: IconName; label: string; small?: boolean };

export function IconButton({ icon, label, small, ...button }: Props): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...button}>
      <Icon name={icon} small={small} />
    </button>
  );
}
