import type { Message } from "../api/types";
import { day, unbroken } from "../format";
import { useReading } from "../reader/reading";
import { Link } from "../ui/controls";
import { Failure, Loading, Warnings } from "../ui/states";
import { Written } from "../ui/Written";
import { Citations } from "./Citations";
import type { Exchange } from "./conversation";

export function Past({ messages }: { messages: Message[] }) {
  return (
    <>
      {messages.flatMap((message, n) => {
        const date = day(message.at);
        const before = messages[n - 1];
        return [
          date !== (before ? day(before.at) : "Today") && <p class="date muted">{date}</p>,
          message.role === "user" ? (
            <p class="question written">{message.text}</p>
          ) : (
            <Reply text={message.text} citations={message.citations} />
          ),
        ];
      })}
    </>
  );
}

export function Live({ exchange: { question, text, answer, error } }: { exchange: Exchange }) {
  const { conversation, page } = useReading();
  const again = conversation.isBusy ? undefined : () => conversation.ask(question, page.value);
  return (
    <>
      <p class="question written">{question}</p>
      {text && <Reply text={text} citations={answer?.citations} />}
      {answer?.method === "llm" && <p class="muted">Written by the model, from these sources.</p>}
      {answer?.method === "profile" && <Link to={{ name: "profile" }}>Open your profile</Link>}
      <Warnings of={answer?.warnings} />
      {error ? <Failure error={error} retry={again} /> : !answer && <Loading>Reading…</Loading>}
    </>
  );
}

function Reply({ text, citations = [] }: { text: string; citations?: Message["citations"] }) {
  return (
    <div class="reply">
      <Written text={unbroken(text)} />
      <Citations of={citations} />
    </div>
  );
}
