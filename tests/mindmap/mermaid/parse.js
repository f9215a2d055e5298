// Reads a JSON list of diagrams, and prints what Mermaid draws for each, or why it refuses.
import { readFileSync } from "node:fs";
import mermaid from "mermaid";

const results = [];
for (const text of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    await mermaid.parse(text);
    const { svg, warnings } = await mermaid.render("map", text);
    results.push({ svg, warnings });
  } catch (error) {
    results.push({ error: String(error) });
  }
}
console.log(JSON.stringify(results));
