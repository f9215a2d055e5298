import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const NAMES: Record<string, string> = { " ": "Space", Escape: "Esc" };

interface KeyedProps {
  /** As `KeyboardEvent.key` has it. */
  press: string;
  act: () => unknown;
  class?: string;
  children: ComponentChildren;
}

/** A button that a key presses too, for as long as it is on show. */
export function Keyed({ press, act, children, ...rest }: KeyedProps) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    function listen(event: KeyboardEvent) {
      if (event.key !== press || !isFree(event)) return;
      event.preventDefault();
      button.current?.click();
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [press]);
  const name = NAMES[press] ?? press.replace(/^./, (first) => first.toUpperCase());
  return (
    <button
      type="button"
      ref={button}
      aria-keyshortcuts={press.trim() || name}
      data-keys={name}
      onClick={act}
      {...rest}
    >
      {children}
    </button>
  );
}

/** A key that is held down would run through the cards. */
function isFree(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.repeat || event.altKey || event.ctrlKey || event.metaKey) {
    return false;
  }
  if (document.querySelector("dialog[open], :popover-open")) return false;
  if (event.key === "Escape") return !event.isComposing;
  const activates = event.key === "Enter" || event.key === " ";
  const takers = activates ? "input, textarea, select, button, a" : "input, textarea, select";
  return !(event.target as Element).closest(takers);
}
