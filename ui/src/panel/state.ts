// Whether the right column is in view.

import { signal } from "@preact/signals";

export const panelOpen = signal(true);
