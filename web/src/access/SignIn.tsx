import "./access.css";
import { useSignal } from "@preact/signals";
import { setback, signIn } from "../api/access";
import { submitting } from "../ui/handlers";
import { useTitle } from "../ui/Shell";

export function SignIn() {
  useTitle("Sign in");
  const busy = useSignal(false);
  async function send({ token = "" }) {
    busy.value = true;
    if (await signIn(token)) location.reload();
    else busy.value = false;
  }
  return (
    <main class="sign-in">
      <h1 class="wordmark">Buddy</h1>
      <form class="card" onSubmit={submitting(send)}>
        <label class="field">
          Your token, or a sign-in link
          <input
            name="token"
            type="password"
            required
            autofocus
            autocomplete="current-password"
            placeholder="buddy_…"
            defaultValue={setback.value?.token}
          />
        </label>
        {setback.value && (
          <p class="warning" role="alert">
            {setback.value.why}
          </p>
        )}
        <button type="submit" class="primary" disabled={busy.value}>
          Sign in
        </button>
      </form>
      <p class="muted">
        Buddy printed its owner’s link when it first started. If that is lost, run{" "}
        <code>buddy token recover</code> where Buddy runs. Anyone else gets a link from the owner.
      </p>
    </main>
  );
}
