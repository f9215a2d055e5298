import { EventSourceParserStream } from "eventsource-parser/stream";
import { Problem } from "./problem";

/** Hand each server-sent event to the listener of its name. An `error` event is thrown. */
export async function follow<Events>(
  reply: Promise<{ response: Response }>,
  listeners: { [Name in keyof Events]: (data: Events[Name]) => void },
): Promise<void> {
  const stream = (await reply).response.body;
  if (!stream) return;
  const events = stream
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let next = await events.read(); !next.done; next = await events.read()) {
    const data = JSON.parse(next.value.data);
    if (next.value.event === "error") throw new Problem(data.status, data.detail);
    listeners[next.value.event as keyof Events]?.(data);
  }
}
