// What a prompt can begin with: the commands, Burnish's editing jobs, and the writer's own.

import { signal } from "@preact/signals";
import { request } from "../../engine/client";
import type { Command, Job } from "../../engine/protocol";
import { translated } from "../../i18n";
import { report } from "../../parts/notices";

export const slashCommands = signal<readonly Command[]>([]);
export const jobs = signal<readonly Job[]>([]);
/** Where the writer's own go. */
export const jobsFolder = signal("");

export function loadJobs(): void {
  request({ area: "session", type: "jobs" }).then((found) => {
    slashCommands.value = found.commands;
    jobs.value = found.jobs;
    jobsFolder.value = found.folder;
  }, report);
}

export function describeJob({ name, text, own }: Job): string {
  const known = !own && translated(`slash.${name}`);
  return known || (text.match(/[^#\s].{0,200}/u)?.[0] ?? "");
}
