import { Moon, Sun, SunMoon } from "lucide-preact";
import { shared } from "../stored";
import { setting } from "./handlers";

const THEMES = [
  ["auto", "Auto", SunMoon],
  ["light", "Light", Sun],
  ["dark", "Dark", Moon],
] as const;

const theme = shared("theme", "auto");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply(): void {
  const system = systemIsDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme.value === "auto" ? system : theme.value;
}
theme.subscribe(apply);
systemIsDark.addEventListener("change", apply);

export function ThemeChoice() {
  return (
    <fieldset class="segments" aria-label="Theme">
      {THEMES.map(([name, label, Icon]) => (
        <button
          key={name}
          type="button"
          aria-pressed={theme.value === name}
          onClick={setting(theme, name)}
        >
          <Icon /> {label}
        </button>
      ))}
    </fieldset>
  );
}
