// The window's buttons. `action` is the name by which styles, focus and tests find one.

import type { ComponentProps, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

type Props = ComponentProps<"button"> & { action?: string };

/** `look` adds classes, such as `primary` or `outline`. */
export function Button({ look = "", action, ...button }: Props & { look?: string }): JSX.Element {
  return <button type="button" class={`button ${look}`} data-action={action} {...button} />;
}

type IconProps = Props & { icon: IconName; label: string; small?: boolean };

/** It shows only an icon, and gives its name to the tooltip and to screen readers. */
export function IconButton({ icon, label, small, ...button }: IconProps): JSX.Element {
  return (
    <Button class="icon-button" aria-label={label} title={label} {...button}>
      <Icon name={icon} small={small} />
    </Button>
  );
}
