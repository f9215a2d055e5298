/** Brief messages about something that the reader did. */

import { signal } from "@preact/signals";

const SHOWN_MS = 7000;

interface Notice {
  text: string;
  isError?: boolean;
  undo?: () => Promise<unknown>;
}

export const notice = signal<Notice | null>(null);

/** An error stays until it is dismissed or replaced. */
export function tell(next: Notice): void {
  notice.value = next;
  if (next.isError) return;
  setTimeout(() => {
    if (notice.value === next) notice.value = null;
  }, SHOWN_MS);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Do what the reader asked. If that fails, tell them why, and give false. */
export async function attempt(action: () => Promise<unknown>): Promise<boolean> {
  try {
    await action();
    if (notice.peek()?.isError) notice.value = null;
    return true;
  } catch (error) {
    tell({ text: messageOf(error), isError: true });
    return false;
  }
}
