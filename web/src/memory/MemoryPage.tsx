import "./memory.css";
import { useSignal } from "@preact/signals";
import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { Search } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { refresh } from "../api/cache";
import { api, body } from "../api/client";
import { documents } from "../api/queries";
import type { Answer } from "../api/types";
import { Citations } from "../buddy/Citations";
import { go } from "../route";
import { submitting } from "../ui/handlers";
import { Shell } from "../ui/Shell";
import { Empty, Loaded, Loading, Warnings } from "../ui/states";
import { attempt, tell } from "../ui/telling";
import { useSettled } from "../ui/useSettled";
import { Written } from "../ui/Written";
import { Facts } from "./Facts";
import * as queries from "./queries";
import { RecordLine, WholeRecord } from "./records";

const TYPING_MS = 250;
const MAX_QUERY_CHARS = 500;

export function MemoryPage({ query, record }: { query: string; record?: string }) {
  const words = useSettled(query.trim(), TYPING_MS);
  const reply = useSignal<{ to: string; answer?: Answer } | null>(null);
  const imports = useQuery(documents).data?.map((doc) => `${doc.id} ${doc.status}`);
  useEffect(() => {
    refresh("memory");
  }, [imports?.join()]);

  async function ask({ asOf }: Record<string, string>) {
    const to = query;
    reply.value = { to };
    const done = await attempt(async () => {
      const asked = { message: to, scope: "memories" as const, as_of: asOf || null };
      const answer = await body(api.POST("/api/chat", { body: asked }));
      reply.value = { to, answer };
      if (answer.method === "noted") await refresh("memory");
    });
    if (!done) reply.value = null;
  }

  return (
    <Shell title="Memory">
      <h1>Memory</h1>
      <form class="row wrap" onSubmit={submitting(ask)}>
        <div class="search-box memory-box">
          <Search />
          <input
            type="search"
            aria-label="Search your memory"
            placeholder="Search, ask, or tell Buddy something"
            maxLength={MAX_QUERY_CHARS}
            value={query}
            onInput={({ currentTarget }) =>
              go({ name: "memory", query: currentTarget.value }, { replace: query !== "" })
            }
          />
        </div>
        <label class="row muted">
          As of <input type="date" name="asOf" />
        </label>
        <button type="submit" class="primary" disabled={!query.trim()}>
          Ask
        </button>
      </form>
      <div class="memory-reply" aria-live="polite">
        {reply.value?.to === query && <Reply answer={reply.value.answer} />}
      </div>
      <Facts words={words} />
      {words ? <Records words={words} /> : <OwnerNames />}
      {record && (
        <WholeRecord
          key={record}
          id={record}
          close={() => go({ name: "memory", query }, { replace: true })}
        />
      )}
    </Shell>
  );
}

function Reply({ answer }: { answer?: Answer }) {
  if (!answer) return <Loading>Remembering…</Loading>;
  return (
    <section class="card" aria-label="Answer">
      <Written text={answer.answer} />
      <Citations of={answer.citations} />
      <Warnings of={answer.warnings} />
    </section>
  );
}

function Records({ words }: { words: string }) {
  const found = useQuery({ ...queries.records(words), placeholderData: keepPreviousData });
  return (
    <section class="memory-part" aria-label="Records">
      <h2>Records</h2>
      <Loaded query={found}>
        {({ results, warnings }) => (
          <>
            {results.length === 0 && <Empty>No record matches “{words}”.</Empty>}
            <ol class="hits">
              {results.map((hit) => (
                <RecordLine key={hit.ref.memory_id} hit={hit} />
              ))}
            </ol>
            <Warnings of={warnings} />
          </>
        )}
      </Loaded>
    </section>
  );
}

function OwnerNames() {
  const known = useQuery(queries.owner).data?.names.join(", ");
  const save = ({ names = "" }) =>
    attempt(async () => {
      const given = names.split(",").flatMap((name) => name.trim() || []);
      await api.PUT("/api/owner", { body: { names: given } });
      await refresh("memory");
      tell({ text: "Saved." });
    });
  return (
    <details class="writes">
      <summary>Which speaker are you?</summary>
      <form class="row bottom" onSubmit={submitting(save)}>
        <label class="field">
          Your names and mail addresses in imported chats and mail, with commas between
          <input key={known} name="names" defaultValue={known} />
        </label>
        <button type="submit">Save</button>
      </form>
    </details>
  );
}
