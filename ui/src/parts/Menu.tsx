// A button that opens a short list of commands.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "./Button";
import { MenuCard, type MenuItem } from "./MenuCard";
import { setTo } from "./signals";

export function Menu({ label, items }: { label: string; items: readonly MenuItem[] }): JSX.Element {
  const open = useSignal(false);
  const close = setTo(open, false);
  return (
    <div class="menu">
      <IconButton
        icon="more"
        label={label}
        aria-haspopup="menu"
        aria-expanded={open.value}
        action="menu"
        onClick={({ currentTarget }) => {
          // On a Mac a click does not focus a button, and the menu hands the focus back to it.
          currentTarget.focus();
          open.value = !open.value;
        }}
      />
      {open.value && <MenuCard label={label} items={items} onClose={close} />}
    </div>
  );
}
