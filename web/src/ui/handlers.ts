import type { Signal } from "@preact/signals";

/** A handler that gives a signal one value. */
export function setting<T>(signal: Signal<T>, value: NoInfer<T>) {
  return () => {
    signal.value = value;
  };
}

/** A field's handler that keeps its value in a signal. */
export function keeping(signal: { value: string | null }) {
  return ({ currentTarget }: { currentTarget: { value: string } }) => {
    signal.value = currentTarget.value;
  };
}

/** A form's handler that is given the fields. */
export function submitting(handle: (fields: Record<string, string>) => unknown) {
  return (event: Event) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    handle(Object.fromEntries(fields) as Record<string, string>);
  };
}

/** A text area's handler that sends its form on Enter. With Shift, Enter starts a line. */
export function submitOnEnter(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  (event.currentTarget as HTMLTextAreaElement).form?.requestSubmit();
}
