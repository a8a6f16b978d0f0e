// Shows the model's Markdown from the blocks of safe HTML that Rust made of it.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { request } from "../../engine/client";
import { report } from "../../parts/notices";
import { langOf } from "../../parts/script";

/** A link opens in the system's own program, and never in this window. */
function openLink(event: MouseEvent): void {
  const url = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
  if (!url) return;
  event.preventDefault();
  request({ area: "shell", type: "open_link", url }).catch(report);
}

function textOf(html: string): string {
  const inert = document.createElement("template");
  inert.innerHTML = html;
  return inert.content.textContent;
}

/** The opening words of some blocks, as plain text. */
export function opening(blocks: readonly string[]): string {
  return textOf(blocks[0]?.slice(0, 800) ?? "");
}

/** While a reply streams, only the block whose HTML changed is touched. */
function Block({ html }: { html: string }): JSX.Element {
  return useMemo(
    () => (
      // biome-ignore lint/a11y: the links inside are the controls, and Enter on one is a click
      <div
        class="block"
        lang={langOf(opening([html]))}
        onClick={openLink}
        onAuxClick={(event) => event.button === 1 && openLink(event)}
        dangerouslySetInnerHTML={{ __html: html }}
      />
    ),
    [html],
  );
}

export function Blocks({ blocks }: { blocks: readonly string[] }): JSX.Element[] {
  return blocks.map((html, place) => <Block key={place} html={html} />);
}
