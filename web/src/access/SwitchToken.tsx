import "./access.css";
import { grant, setback, signIn } from "../api/access";
import { useTitle } from "../ui/Shell";

/** Asks before a sign-in link takes the place of the token that this browser has. */
export function SwitchToken({ token }: { token: string }) {
  useTitle("Sign in");

  async function accept() {
    if (await signIn(token)) location.reload();
  }

  return (
    <main class="sign-in">
      <h1 class="wordmark">Buddy</h1>
      <div class="card">
        <h2>Sign in with this link instead?</h2>
        <p>
          This browser is already signed in{grant.value && ` as “${grant.value.name}”`}. If you
          switch, you will need that token or its link to come back.
        </p>
        {setback.value && (
          <p class="warning" role="alert">
            {setback.value.why}
          </p>
        )}
        <div class="row end wrap">
          <button type="button" onClick={accept}>
            Switch
          </button>
          <button type="button" class="primary" onClick={() => location.reload()}>
            Stay as I am
          </button>
        </div>
      </div>
    </main>
  );
}
