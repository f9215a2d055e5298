import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useReading } from "./reading";

/** For what opens over or beside the page: it takes the focus, and gives it back when it closes. */
export function useFocus(): RefObject<HTMLElement | null> {
  const reading = useReading();
  const opened = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!opened.current?.contains(document.activeElement)) opened.current?.focus();
    return () => {
      // By the next frame the page is no longer covered.
      requestAnimationFrame(() => {
        if (document.activeElement === document.body) reading.surface.value?.scroller.focus();
      });
    };
  }, [reading]);
  return opened;
}
