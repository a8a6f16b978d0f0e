// What an export would take, what stays behind, and what is unfinished.

import type { JSX } from "preact";
import type { DraftId, ManifestDraft, Spot } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Button } from "../../parts/Button";
import { report } from "../../parts/notices";
import { OneLine } from "../../parts/OneLine";
import { showRange } from "../../state/drafts/place";
import { focusPage } from "../../state/drafts/store";
import { closeSheet } from "../../state/exchange";

/** How many lines of one draft are named. */
const NAMED = 6;

interface DraftsProps {
  folder: string;
  drafts: ManifestDraft[];
  onTick: (drafts: DraftId[], goes: boolean) => void;
}

export function Drafts({ folder, drafts, onTick }: DraftsProps): JSX.Element {
  const going = drafts.filter(({ left_out }) => !left_out);
  const unticked = drafts.filter(({ left_out }) => left_out === "unticked");
  const all = (going.length ? going : unticked).map(({ id }) => id);
  return (
    <section class="going">
      <header class="spread">
        <h3 class="label">{t("manifest.going", { count: going.length, total: drafts.length })}</h3>
        <Button action="tick-all" onClick={() => onTick(all, going.length === 0)}>
          {t(going.length ? "manifest.untick_all" : "manifest.tick_all")}
        </Button>
      </header>
      <ul>
        {drafts.map(({ id, path, left_out }) => (
          <li key={id}>
            <label class="check">
              <input
                type="checkbox"
                name={path}
                checked={!left_out}
                disabled={left_out === "suggested"}
                onChange={({ currentTarget }) => onTick([id], currentTarget.checked)}
              />
              <OneLine text={labelWithin(folder, path)} />
              {left_out && left_out !== "unticked" && (
                <span class="hint push">{t(`manifest.left_out.${left_out}`)}</span>
              )}
            </label>
          </li>
        ))}
      </ul>
    </section>
  );
}

function labelWithin(folder: string, path: string): string {
  return path.slice(folder ? folder.length + 1 : 0).replace(/\.md$/, "");
}

function grouped<Key>(spots: Spot[], keyOf: (spot: Spot) => Key): [Key, Spot[]][] {
  const groups = new Map<Key, Spot[]>();
  for (const spot of spots) groups.get(keyOf(spot))?.push(spot) ?? groups.set(keyOf(spot), [spot]);
  return [...groups];
}

interface SpotsProps {
  name: "unfinished" | "left_behind";
  /** None for a single draft, whose name need not be repeated. */
  folder: string | null;
  spots: Spot[];
}

export function Spots({ name, folder, spots }: SpotsProps): JSX.Element | null {
  if (spots.length === 0) return null;
  return (
    <section class="spots" data-list={name}>
      <h3 class="label">{t(`manifest.${name}`)}</h3>
      {grouped(spots, ({ kind }) => kind).map(([kind, alike]) => (
        <div key={kind} class="kind">
          <b>{t(`manifest.${kind}`, { count: alike.length })}</b>
          <ul>
            {grouped(alike, ({ path }) => path).map(([path, near]) => (
              <li key={path}>
                {folder !== null && <OneLine text={labelWithin(folder, path)} />}
                <Lines spots={near} />
              </li>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}

function Lines({ spots }: { spots: Spot[] }): JSX.Element {
  const lines = spots.filter(({ line }, index) => line !== spots[index - 1]?.line);
  const [before, after] = t("manifest.lines", { count: lines.length }).split("{lines}");
  return (
    <span class="lines">
      {before}
      {lines.slice(0, NAMED).map((spot, index) => (
        <>
          {index > 0 && t("trace.comma")}
          <button type="button" title={spot.text} onClick={() => show(spot)}>
            {spot.line.toLocaleString(language.value)}
          </button>
        </>
      ))}
      {lines.length > NAMED && "…"}
      {after}
    </span>
  );
}

function show({ draft, from, to }: Spot): void {
  closeSheet();
  showRange(draft, from, to).then(focusPage).catch(report);
}
