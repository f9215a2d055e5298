import { type Signal, signal } from "@preact/signals";

/** A signal that outlasts the page, where the browser allows it. */
export function stored<T>(
  name: string,
  initial: T,
  where: "localStorage" | "sessionStorage" = "localStorage",
): Signal<T> {
  const key = `buddy.${name}`;
  const value = signal(initial);
  tolerating(() => {
    value.value = JSON.parse(window[where].getItem(key) ?? "");
  });
  value.subscribe((now) => tolerating(() => window[where].setItem(key, JSON.stringify(now))));
  return value;
}

function tolerating(use: () => void): void {
  try {
    use();
  } catch {
    // Storage may be empty, full or switched off, and it holds only conveniences.
  }
}
