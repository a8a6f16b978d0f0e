// Chooses a provider and tests it. It asks only for what that provider cannot do without.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Connection, ProviderView } from "../engine/protocol";
import { type Key, t } from "../i18n";
import { Explanation } from "../parts/Explanation";
import { Icon } from "../parts/Icon";
import { belongsToInputMethod } from "../parts/ime";
import { Disclosure } from "./Disclosure";
import { connect, connection, loadSettings, providers, unreadable } from "./store";
import "./settings.css";

const FIELDS = ["base_url", "key", "light_model", "heavy_model"] as const;
type Field = (typeof FIELDS)[number];
type Test = { state: "untried" | "testing" | "passed" } | { state: "failed"; problem: unknown };

const LABELS: Record<Field, Key> = {
  key: "connect.key",
  base_url: "connect.address",
  light_model: "connect.light_model",
  heavy_model: "connect.heavy_model",
};

function reveal(element: HTMLElement | null): void {
  // A ref is set before the element's children are laid out.
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}

export function ConnectForm(): JSX.Element {
  const chosen = useSignal(connection.value?.provider);
  const provider = providers.value.find(({ id }) => id === chosen.value) ?? providers.value[0];
  if (!provider) {
    return (
      <div class="connect">
        <Explanation problem={unreadable.value} />
        <button type="button" class="button outline" onClick={loadSettings}>
          {t("app.retry")}
        </button>
      </div>
    );
  }
  const current = connection.value?.provider === provider.id ? connection.value : null;
  return (
    <div class="connect">
      <label class="entry">
        <span class="label">{t("connect.provider")}</span>
        <select
          class="field"
          name="provider"
          value={provider.id}
          onChange={(event) => {
            chosen.value = event.currentTarget.value;
          }}
        >
          {providers.value.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <Icon name="down" small />
      </label>
      {/* A new form for each provider, so that a key typed for one is never sent to another. */}
      <Details key={provider.id} provider={provider} current={current} />
    </div>
  );
}

function Details(props: { provider: ProviderView; current: Connection | null }): JSX.Element {
  const { provider, current } = props;
  // A value that is only the provider's default is left empty, so that it follows the default.
  const own = (field: Exclude<Field, "key">): string =>
    current && current[field] !== provider[field] ? current[field] : "";
  const typed = useSignal<Record<Field, string>>({
    key: "",
    base_url: own("base_url"),
    light_model: own("light_model"),
    heavy_model: own("heavy_model"),
  });
  const test = useSignal<Test>({ state: "untried" });
  const given = (field: Field): string | null => typed.value[field].trim() || null;

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (test.value.state === "testing") return;
    test.value = { state: "testing" };
    try {
      await connect({
        provider: provider.id,
        key: given("key"),
        base_url: given("base_url"),
        light_model: given("light_model"),
        heavy_model: given("heavy_model"),
      });
      typed.value = { ...typed.value, key: "" };
      test.value = { state: "passed" };
    } catch (problem) {
      test.value = { state: "failed", problem };
    }
  }

  function placeholder(field: Field): string {
    if (field === "base_url") return provider.base_url || "https://";
    if (field === "light_model") return provider.light_model || t("connect.model_listed");
    if (field === "heavy_model") return provider.heavy_model || t("connect.model_same");
    if (current?.key) return t("connect.key_kept");
    return t(provider.needs_key ? "connect.key_paste" : "connect.key_optional");
  }

  const entry = (field: Field): JSX.Element => (
    <label key={field} class="entry">
      <span class="label">{t(LABELS[field])}</span>
      <input
        class="field"
        name={field}
        {...(field === "key" ? { type: "password" } : { type: "text" })}
        value={typed.value[field]}
        placeholder={placeholder(field)}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onKeyDown={(event) => {
          if (event.key === "Enter" && belongsToInputMethod(event)) event.preventDefault();
        }}
        onInput={(event) => {
          typed.value = { ...typed.value, [field]: event.currentTarget.value };
        }}
      />
    </label>
  );

  const needed: Record<Field, boolean> = {
    base_url: !provider.base_url,
    key: provider.needs_key || !provider.base_url,
    light_model: !provider.light_model,
    heavy_model: false,
  };
  const advanced = FIELDS.filter((field) => !needed[field]);
  const base_url = given("base_url") ?? provider.base_url;
  const name = base_url === provider.base_url ? provider.name : "";
  const kept = given("key") ? null : current?.key;

  return (
    <form onSubmit={submit}>
      {FIELDS.filter((field) => needed[field]).map(entry)}
      {advanced.length > 0 && (
        <details class="advanced">
          <summary class="label">
            {t("connect.advanced")}
            <Icon name="right" small />
          </summary>
          {advanced.map(entry)}
        </details>
      )}
      <Disclosure
        receiver={current?.base_url === base_url ? current : { name, base_url, local: false }}
        keyPlace={kept ?? (provider.needs_key || given("key") ? "unstored" : null)}
      />
      <div class="actions">
        <button
          type="submit"
          class="button primary"
          data-action="connect"
          disabled={test.value.state === "testing"}
        >
          {t("connect.submit")}
        </button>
        <span class="result" role="status">
          {test.value.state === "testing" && t("connect.testing")}
          {test.value.state === "passed" &&
            (current
              ? t("connect.done", { name: current.name })
              : t("connect.overridden", { address: connection.value?.base_url ?? "" }))}
        </span>
      </div>
      {test.value.state === "failed" && (
        <div ref={reveal} class="failure">
          <Explanation problem={test.value.problem} />
        </div>
      )}
    </form>
  );
}
