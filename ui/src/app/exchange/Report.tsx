// What came of an export or an import: whose changes arrived, and what was not carried or placed.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Contribution, ImportReport, Loss, Unplaced } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Button } from "../../parts/Button";
import { Dialog } from "../../parts/Dialog";
import { langOf } from "../../parts/script";
import { closeSheet, type Outcome } from "../../state/exchange";
import { fileName, goToFirst } from "./incoming";

export function Report({ outcome }: { outcome: Outcome }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.focus({ preventScroll: true }), []);
  const brought = outcome.type === "exported" ? null : outcome;
  const title = t(`exchange.title.${outcome.type}`);

  function leave(): void {
    button.current?.closest("dialog")?.close();
    if (brought) void goToFirst(brought);
  }

  return (
    <Dialog class="exchange-report" title={title} onClose={closeSheet}>
      <p class="file">{fileName(outcome.file)}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys scroll it. */}
      <section class="findings" tabIndex={0} aria-label={t("exchange.findings")}>
        {outcome.type === "exported" && !outcome.kept && <p>{t("exchange.not_kept")}</p>}
        {brought && <Arrivals {...brought} isNew={outcome.type === "imported"} />}
        <Listing title={t("exchange.losses")}>
          {outcome.losses.map((loss, index) => (
            <li key={index}>{describeLoss(loss)}</li>
          ))}
        </Listing>
      </section>
      <div class="actions">
        <Button ref={button} look="primary" action="go" onClick={leave}>
          {t(brought?.suggestions.length ? "exchange.review" : "exchange.done")}
        </Button>
      </div>
    </Dialog>
  );
}

function Arrivals(props: ImportReport & { isNew: boolean }): JSX.Element {
  const { people, as_it_stands, unplaced, isNew } = props;
  const drafts = new Intl.ListFormat(language.value).format(as_it_stands);
  return (
    <>
      {people.length === 0 && !isNew && <p>{t("exchange.none_new")}</p>}
      {people.length > 0 && (
        <ul class="people">
          {people.map((person) => (
            <li key={person.name}>
              <b>{person.name}</b>
              <span>{countsOf(person)}</span>
            </li>
          ))}
        </ul>
      )}
      {drafts && <p class="hint">{t("exchange.as_it_stands", { drafts })}</p>}
      <Listing title={t("exchange.unplaced")}>
        {unplaced.map((change, index) => (
          <UnplacedChange key={index} {...change} />
        ))}
      </Listing>
    </>
  );
}

function countsOf({ suggestions, comments }: Contribution): string {
  const counts = [
    suggestions > 0 && t("exchange.suggestions", { count: suggestions }),
    comments > 0 && t("exchange.comments", { count: comments }),
  ];
  return counts.filter(Boolean).join(" · ");
}

function Listing(props: { title: string; children: ComponentChildren[] }): JSX.Element | null {
  if (props.children.length === 0) return null;
  return (
    <>
      <h3 class="label">{props.title}</h3>
      <ul class="listing">{props.children}</ul>
    </>
  );
}

function UnplacedChange({ draft, author, why, old, new: wording, comment }: Unplaced): JSX.Element {
  return (
    <li>
      <p class="words" lang={langOf(old + wording + (comment ?? ""))}>
        {comment ?? (
          <>
            {old && <del>{old}</del>}
            {wording && <ins>{wording}</ins>}
          </>
        )}
      </p>
      <p class="hint">
        {author} · {draft} · {t(`exchange.why.${why}`)}
      </p>
    </li>
  );
}

function describeLoss(loss: Loss): string {
  if (loss.code === "word_feature") {
    return t("loss.word_feature", { ...loss, feature: t(`loss.feature.${loss.feature}`) });
  }
  const values = Object.entries(loss).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.join(", ") : value,
  ]);
  // This compiles only while every code has a sentence in both languages.
  return t(`loss.${loss.code}`, Object.fromEntries(values));
}
