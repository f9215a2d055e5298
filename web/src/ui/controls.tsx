import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { go, href, type Route } from "../route";

interface IconButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon"> {
  icon: LucideIcon;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
}

export function IconButton({ icon: Icon, label, shortcut, ...rest }: IconButtonProps) {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return (
    <button
      type="button"
      aria-label={label}
      title={title}
      {...rest}
      class={`icon ${rest.class ?? ""}`}
    >
      <Icon />
    </button>
  );
}

interface LinkProps {
  to: Route;
  class?: string;
  "aria-label"?: string;
  "aria-current"?: "page";
  children: ComponentChildren;
}

export function Link({ to, ...rest }: LinkProps) {
  function open(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  }
  return <a href={href(to)} onClick={open} {...rest} />;
}

interface MenuProps {
  icon: LucideIcon;
  label: string;
  text?: string;
  class?: string;
  children: ComponentChildren;
}

/** Choosing anything that has the class `item` closes it. */
export function Menu({ icon: Icon, label, text, class: kind = "", children }: MenuProps) {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = menu.current as HTMLDivElement;
    element.addEventListener("beforetoggle", () => {
      const box = (opener.current as HTMLElement).getBoundingClientRect();
      element.style.setProperty("--top", `${box.bottom + 6}px`);
      element.style.setProperty("--right", `${box.right}px`);
    });
    element.addEventListener("click", (event) => {
      if ((event.target as Element).closest(".item")) element.hidePopover();
    });
  }, []);
  return (
    <>
      <button
        type="button"
        ref={opener}
        class={`${text ? "quiet" : "icon"} ${kind}`}
        popovertarget={id}
        aria-label={label}
        title={label}
      >
        <Icon />
        {text && <span class="clipped">{text}</span>}
      </button>
      <div id={id} ref={menu} popover="auto" class="menu">
        {children}
      </div>
    </>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  // One that has left with its page closes too, and by then the user is elsewhere.
  const closed = () => dialog.current && onClose();
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={closed}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

export function SaveOrCancel({ cancel }: { cancel: () => void }) {
  return (
    <div class="row end">
      <button type="button" onClick={cancel}>
        Cancel
      </button>
      <button type="submit" class="primary">
        Save
      </button>
    </div>
  );
}
