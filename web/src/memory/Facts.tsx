import { useSignal } from "@preact/signals";
import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { Pencil, Trash2 } from "lucide-preact";
import { refresh } from "../api/cache";
import { api } from "../api/client";
import type { Fact } from "../api/types";
import { counted } from "../format";
import { Dialog, IconButton, SaveOrCancel } from "../ui/controls";
import { setting, submitting } from "../ui/handlers";
import { Empty, Loaded } from "../ui/states";
import { attempt } from "../ui/telling";
import * as queries from "./queries";
import { RecordCitation, writtenOn } from "./records";

const AT_ONCE = 50;
const MAX_FACT_CHARS = 500;

export function Facts({ words }: { words: string }) {
  const everyone = useSignal(false);
  const limit = useSignal(AT_ONCE);
  const found = useQuery({
    ...queries.facts({ q: words, everyone: everyone.value, limit: limit.value }),
    placeholderData: keepPreviousData,
  });
  if (words && found.data?.total === 0 && !everyone.value) return null;
  return (
    <section class="memory-part" aria-label="Facts">
      <div class="row apart">
        <h2>Facts</h2>
        <fieldset class="segments" aria-label="Whose facts">
          <button type="button" aria-pressed={!everyone.value} onClick={setting(everyone, false)}>
            Yours
          </button>
          <button type="button" aria-pressed={everyone.value} onClick={setting(everyone, true)}>
            Everyone’s
          </button>
        </fieldset>
      </div>
      <Loaded query={found}>
        {({ facts, total }) => (
          <>
            {total === 0 && (
              <Empty>
                No facts yet. Tell Buddy something about yourself above, or drop a life log,
                calendar, mailbox, bank statement or ChatGPT export on this page.
              </Empty>
            )}
            <ul class="facts">
              {withHistories(facts).map(([fact, ...earlier]) => (
                <li key={fact.id} class="card">
                  <Statement fact={fact} />
                  {earlier.length > 0 && (
                    <details>
                      <summary>History ({counted(earlier.length, "earlier statement")})</summary>
                      {earlier.map((each) => (
                        <Statement key={each.id} fact={each} />
                      ))}
                    </details>
                  )}
                </li>
              ))}
            </ul>
            {total > facts.length && (
              <button type="button" onClick={setting(limit, limit.value + AT_ONCE)}>
                Show earlier facts
              </button>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

/** Put each fact under the one that closed it. The latest comes first, so that is known by then. */
function withHistories(facts: Fact[]): [Fact, ...Fact[]][] {
  const histories = new Map<string, [Fact, ...Fact[]]>();
  for (const fact of facts) {
    const later = histories.get(fact.replaced_by ?? "");
    later?.push(fact);
    histories.set(fact.id, later ?? [fact]);
  }
  return [...new Set(histories.values())];
}

function Statement({ fact }: { fact: Fact }) {
  const doing = useSignal<"correct" | "forget" | null>(null);
  const close = setting(doing, null);
  const params = { path: { fact_id: fact.id } };
  const change = (request: () => Promise<unknown>) =>
    attempt(async () => {
      await request();
      close();
      await refresh("memory", "search");
    });
  const forget = (record: boolean) => () =>
    change(() => api.DELETE("/api/facts/{fact_id}", { params: { ...params, query: { record } } }));
  const correct = ({ text = "" }) =>
    change(() => api.PATCH("/api/facts/{fact_id}", { params, body: { text } }));
  const about = [
    fact.speaker,
    fact.attribute || fact.category,
    fact.valid_to && `until ${writtenOn(fact.valid_to)}`,
    fact.corrected && "corrected by you",
  ];
  return (
    <div class="statement">
      <div class="row tight">
        <div class="grown">
          <p class="prose">{fact.text}</p>
          <p class="muted">{about.filter(Boolean).join(" · ")}</p>
        </div>
        <IconButton
          icon={Pencil}
          class="writes"
          label={`Correct: ${fact.text}`}
          onClick={setting(doing, "correct")}
        />
        <IconButton
          icon={Trash2}
          class="writes"
          label={`Forget: ${fact.text}`}
          onClick={setting(doing, "forget")}
        />
      </div>
      <RecordCitation source={fact.ref} quote={fact.quote} />
      {doing.value === "correct" && (
        <Dialog title="Correct this fact" onClose={close}>
          <form class="stack" onSubmit={submitting(correct)}>
            <label class="field">
              What is true
              <textarea name="text" required maxLength={MAX_FACT_CHARS} defaultValue={fact.text} />
            </label>
            <SaveOrCancel cancel={close} />
          </form>
        </Dialog>
      )}
      {doing.value === "forget" && (
        <Dialog title="Forget this fact?" onClose={close}>
          <blockquote class="prose">{fact.text}</blockquote>
          <p>Buddy can forget just these words, or the whole record. Neither can be undone.</p>
          <div class="row end wrap">
            <button type="button" onClick={close}>
              Keep it
            </button>
            <button type="button" onClick={forget(true)}>
              Forget the record
            </button>
            <button type="button" class="danger" onClick={forget(false)}>
              Forget the fact
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
