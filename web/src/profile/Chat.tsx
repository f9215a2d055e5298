import { ArrowUp } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Result } from "../api/types";
import { Citations } from "../buddy/Citations";
import { MAX_QUESTION_CHARS } from "../buddy/conversation";
import { type Route, routeAt } from "../route";
import { IconButton, Link } from "../ui/controls";
import { keeping, setting, submitting } from "../ui/handlers";
import { Failure, Loading, Warnings } from "../ui/states";
import { Written } from "../ui/Written";
import type { Report } from "./asking";
import { draft, isWaiting, say, turns } from "./conversation";
import { FoldedCitations } from "./evidence";

const QUOTES_IN_VIEW = 3;
const SUGGESTED = [
  "What are my skills?",
  "What drives my spending spikes?",
  "Compare me with three months ago",
  "What if this continues?",
  "What should I do this week?",
];

interface ChatProps {
  /** The day that the user chose, if any. */
  asOf?: string;
  shownAsOf?: string | null;
}

export function Chat({ asOf, shownAsOf }: ChatProps) {
  const box = useRef<HTMLInputElement>(null);
  const log = useLastQuestionInView();
  const all = turns.value;
  function send(question: string) {
    say(question, asOf);
    // The button that was pressed is about to go. A phone's keyboard would cover the answer.
    (matchMedia("(pointer: fine)").matches ? box : log).current?.focus({ preventScroll: true });
  }
  function submit() {
    if (!draft.value.trim() || isWaiting()) return;
    send(draft.value.trim());
    draft.value = "";
  }
  const offered = all.at(-1)?.reply?.askBack?.options;
  const unasked = SUGGESTED.filter((each) => !all.some(({ question }) => question === each));
  return (
    <div class="card profile-chat">
      <div ref={log} class="stack log" role="log" aria-label="Conversation" tabIndex={-1}>
        {all.length === 0 && (
          <p class="muted">
            Ask about your life or your reading, or tell Buddy something to remember.
          </p>
        )}
        {all.flatMap(({ question, reply, error }, n) => [
          <p class="question written">{question}</p>,
          reply ? (
            <Answer
              item={`answer:${n + 1}`}
              question={question}
              reply={reply}
              asOf={reply.meta.as_of === shownAsOf ? asOf : (reply.meta.as_of ?? asOf)}
            />
          ) : error ? (
            <Failure error={error} retry={() => send(question)} />
          ) : (
            <Loading>Looking through your records…</Loading>
          ),
        ])}
      </div>
      <fieldset class="row wrap" aria-label={offered ? "Choices" : "Suggested questions"}>
        {(offered ?? unasked).map((each) => (
          <button
            key={each}
            type="button"
            class={offered ? "tag primary" : "tag"}
            disabled={isWaiting()}
            onClick={() => send(each)}
          >
            {each}
          </button>
        ))}
      </fieldset>
      <form class="row" onSubmit={submitting(submit)}>
        <input
          ref={box}
          maxLength={MAX_QUESTION_CHARS}
          aria-label="Your question"
          placeholder="Ask Buddy"
          value={draft.value}
          onInput={keeping(draft)}
        />
        <IconButton
          icon={ArrowUp}
          label="Send"
          type="submit"
          class="primary"
          disabled={!draft.value.trim() || isWaiting()}
        />
        {all.length > 0 && (
          <button type="button" class="quiet" disabled={isWaiting()} onClick={setting(turns, [])}>
            Clear
          </button>
        )}
      </form>
    </div>
  );
}

/** As the conversation moves on, but not when the page is opened on an old one. */
function useLastQuestionInView() {
  const log = useRef<HTMLDivElement>(null);
  const first = useRef(turns.value);
  useLayoutEffect(() => {
    if (turns.value === first.current) return;
    [...(log.current?.querySelectorAll(".question") ?? [])].at(-1)?.scrollIntoView();
  }, [turns.value]);
  return log;
}

interface AnswerProps {
  item: string;
  question: string;
  reply: Report;
  /** The day on which the profile shows this reply's findings. */
  asOf?: string;
}

function Answer({ item, question, reply, asOf }: AnswerProps) {
  const { meta, found, summary, askBack } = reply;
  const understood = meta.decontextualized_query;
  const citations = summary?.citations ?? [];
  return (
    <div class="stack" data-item={item} tabIndex={-1}>
      {understood && understood !== question && <p class="muted">Taken as: {understood}</p>}
      <Written text={askBack?.text ?? summary?.text ?? ""} />
      {summary?.method === "llm" && <p class="muted">Written by the model, from these sources.</p>}
      {meta.remembered?.map((each) => (
        <p key={each} class="remembered">
          <strong>Remembered:</strong> {each}
        </p>
      ))}
      {citations.length > QUOTES_IN_VIEW ? (
        <FoldedCitations of={citations} />
      ) : (
        <Citations of={citations} />
      )}
      {found.length > 0 && (
        <details class="fold" open={found[0]?.["@type"] === "CompareAction"}>
          <summary>Results ({found.length})</summary>
          <ol class="results">
            {found.map((each) => (
              <li key={each["@id"]}>
                <Link to={routeTo(each, asOf)}>{each.name}</Link>
                <p class="muted clipped">{each.description}</p>
              </li>
            ))}
          </ol>
        </details>
      )}
      <Warnings of={meta.warnings ?? []} />
    </div>
  );
}

function routeTo(result: Result, asOf?: string): Route {
  const to = routeAt(new URL(result.url).hash);
  if (to.name === "read") return { ...to, stay: { ...to.stay, from: "Profile" } };
  return to.name === "profile" || to.name === "compare" ? { ...to, asOf: to.asOf ?? asOf } : to;
}
