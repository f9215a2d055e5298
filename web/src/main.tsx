import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/literata/wght.css";
import "@fontsource-variable/literata/wght-italic.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/layout.css";
import "./ui/overlays.css";
import { QueryClientProvider } from "@tanstack/preact-query";
import { render } from "preact";
import { App } from "./App";
import { enter } from "./api/access";
import { cache } from "./api/cache";

enter().then((staying) => {
  if (!staying) return;
  render(
    <QueryClientProvider client={cache}>
      <App />
    </QueryClientProvider>,
    document.getElementById("app") as HTMLElement,
  );
});
