import { type Signal, signal } from "@preact/signals";

const PREFIX = "buddy.";

/** A signal that outlasts the page, where the browser allows it. */
export function stored<T>(
  name: string,
  initial: T,
  where: "localStorage" | "sessionStorage" = "localStorage",
): Signal<T> {
  const key = PREFIX + name;
  const value = signal(initial);
  tolerating(() => {
    value.value = JSON.parse(window[where].getItem(key) ?? "");
  });
  value.subscribe((now) => tolerating(() => window[where].setItem(key, JSON.stringify(now))));
  return value;
}

/** A stored signal that also follows other tabs. It listens for as long as the page lasts. */
export function shared<T>(name: string, initial: T): Signal<T> {
  const value = stored(name, initial);
  addEventListener("storage", ({ key, newValue }) => {
    if (key === PREFIX + name && newValue) value.value = JSON.parse(newValue);
  });
  return value;
}

function tolerating(use: () => void): void {
  try {
    use();
  } catch {
    // Storage may be empty, full or switched off, and it holds only conveniences.
  }
}
