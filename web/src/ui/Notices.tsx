import { Unplug, X } from "lucide-preact";
import { connected } from "../api/connection";
import { IconButton } from "./controls";
import { setting } from "./handlers";
import { attempt, notice } from "./telling";

export function Notices() {
  const shown = notice.value;
  const undo = shown?.undo;
  const dismiss = setting(notice, null);
  return (
    <div class="notices" role="status">
      {!connected.value && (
        <p class="notice">
          <Unplug /> Buddy is not answering. This page will carry on when it is back.
        </p>
      )}
      {shown && (
        <p class={shown.isError ? "notice error" : "notice"}>
          <span>{shown.text}</span>
          {undo && (
            <button type="button" onClick={() => attempt(undo).then((done) => done && dismiss())}>
              Undo
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </p>
      )}
    </div>
  );
}
