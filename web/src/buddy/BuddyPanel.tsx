import "./buddy.css";
import { useSignalEffect } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { ArrowUp, Sparkles, Square } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import * as queries from "../api/queries";
import { narrow, useReading } from "../reader/reading";
import { IconButton } from "../ui/controls";
import { keeping, setting, submitOnEnter, submitting } from "../ui/handlers";
import { Failure, Loading, Warnings } from "../ui/states";
import { AssistCard } from "./AssistCard";
import { type Exchange, MAX_QUESTION_CHARS } from "./conversation";
import { Live, Past } from "./messages";
import { WhereCard } from "./WhereCard";

const STARTERS = ["What should I read first?", "What depends on this?"];

export function BuddyPanel() {
  const { id, session, conversation, page } = useReading();
  const history = useQuery(queries.messages(id));
  const exchanges = conversation.exchanges.value;
  const past = history.data?.filter(
    (each) => !exchanges[0] || Date.parse(each.at) < exchanges[0].at,
  );
  const [offer, helping] = [session.offer.value, conversation.helping.value];
  const nextStep = session.latest.value?.next_step;

  const log = useLastQuestionInView(`${past?.length} ${exchanges.at(-1)?.at}`, exchanges.at(-1));

  return (
    <>
      <div class="cards" aria-live="polite">
        {conversation.locating.value && <WhereCard />}
        {helping?.waiting && <Loading>Looking for the idea to go back to…</Loading>}
        <Warnings of={helping?.excuses} />
        {offer &&
          (offer === conversation.setAside.value ? (
            <button type="button" onClick={setting(conversation.setAside, null)}>
              <Sparkles /> <span class="clipped">Help with “{offer.assist.concept.name}”</span>
            </button>
          ) : (
            <AssistCard offer={offer} />
          ))}
        {nextStep && !offer && <p class="card">{nextStep}</p>}
      </div>
      <div ref={log} class="panel-body log" role="log" aria-label="Conversation" tabIndex={0}>
        {history.error && <Failure error={history.error} retry={() => history.refetch()} />}
        {past?.length === 0 && exchanges.length === 0 && !offer && (
          <div class="stack starters">
            <p class="muted">Ask about what you are reading. Answers cite their pages.</p>
            {STARTERS.map((question) => (
              <button
                key={question}
                type="button"
                onClick={() => conversation.ask(question, page.value)}
              >
                {question}
              </button>
            ))}
          </div>
        )}
        <Past messages={past ?? []} />
        {exchanges.map((each) => (
          <Live key={each.at} exchange={each} />
        ))}
      </div>
      <Composer />
    </>
  );
}

/** As its answer grows, the last question rises to the top, unless the reader has scrolled. */
function useLastQuestionInView(turn: string, exchange?: Exchange) {
  const log = useRef<HTMLDivElement>(null);
  const taken = useRef(false);
  useLayoutEffect(() => {
    const until = new AbortController();
    taken.current = false;
    const take = () => {
      taken.current = true;
    };
    for (const name of ["wheel", "pointerdown", "keydown"]) {
      log.current?.addEventListener(name, take, { passive: true, signal: until.signal });
    }
    return () => until.abort();
  }, [turn]);
  useLayoutEffect(() => {
    const questions = [...(log.current?.querySelectorAll(".question") ?? [])];
    if (!taken.current) questions.at(-1)?.scrollIntoView({ block: "start" });
  }, [turn, exchange]);
  return log;
}

function Composer() {
  const { conversation, page, session, outline } = useReading();
  const { draft, locating, helping } = conversation;
  const box = useRef<HTMLTextAreaElement>(null);
  useSignalEffect(() => {
    conversation.focusRequests.value;
    // A phone's keyboard would cover the card that the reader came for.
    const cameForACard = locating.peek() || helping.peek() || session.offer.peek();
    if (draft.peek() || !(cameForACard && narrow.peek())) box.current?.focus();
  });
  function send() {
    const question = draft.value.trim();
    if (!question || conversation.isBusy || !outline.value) return;
    draft.value = "";
    locating.value = false;
    helping.value = null;
    conversation.ask(question, page.value);
  }
  return (
    <form class="composer" onSubmit={submitting(send)}>
      <textarea
        ref={box}
        rows={1}
        maxLength={MAX_QUESTION_CHARS}
        aria-label="Your question"
        placeholder={outline.value ? "Ask Buddy" : "Buddy is still reading the file"}
        value={draft.value}
        onInput={keeping(draft)}
        onKeyDown={submitOnEnter}
      />
      {conversation.isBusy ? (
        <IconButton key="stop" icon={Square} label="Stop" onClick={() => conversation.stop()} />
      ) : (
        <IconButton
          icon={ArrowUp}
          label="Send"
          type="submit"
          class="primary"
          disabled={!draft.value.trim()}
        />
      )}
    </form>
  );
}
