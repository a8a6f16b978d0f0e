// Builds the elements that widgets put among the text.

import { h, render } from "preact";
import { Icon, type IconName } from "../../parts/Icon";

export function element(
  tag: string,
  className: string,
  ...children: (Node | string)[]
): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function icon(name: IconName): DocumentFragment {
  const drawn = document.createDocumentFragment();
  render(h(Icon, { name, small: true }), drawn);
  return drawn;
}
