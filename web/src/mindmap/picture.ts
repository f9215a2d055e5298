/** A copy of the drawn map in plain SVG, since few programs but browsers can show HTML labels. */

import { textNodes } from "../reader/marks/locate";

const MARGIN = 24;
const INK = { label: "#26241f", place: "#69655b" };

function element(name: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

export function pictureOf(svg: SVGSVGElement): string {
  const drawing = svg.querySelector("g") as SVGGElement;
  const box = drawing.getBBox();
  const [x, y] = [box.x - MARGIN, box.y - MARGIN];
  const size = {
    width: Math.ceil(box.width + 2 * MARGIN),
    height: Math.ceil(box.height + 2 * MARGIN),
  };
  const picture = element("svg", {
    ...size,
    viewBox: `${x} ${y} ${size.width} ${size.height}`,
    "font-family": getComputedStyle(svg).fontFamily,
  });
  const shapes = element("g", { fill: "none" });
  shapes.append(...[...drawing.children].map((each) => each.cloneNode(true)));
  for (const label of shapes.querySelectorAll("foreignObject")) label.remove();
  for (const circle of shapes.querySelectorAll("circle[fill^=var]"))
    circle.setAttribute("fill", "#fff");
  picture.append(element("rect", { x, y, ...size, fill: "#fff" }), shapes);

  const toPicture = (drawing.getScreenCTM() as DOMMatrix).inverse();
  for (const node of [...drawing.querySelectorAll(".label")].flatMap(textNodes)) {
    const parent = node.parentElement as HTMLElement;
    const { fontSize, fontWeight } = getComputedStyle(parent);
    for (const line of linesOf(node)) {
      const middle = line.box.top + line.box.height / 2;
      const at = new DOMPoint(line.box.left, middle).matrixTransform(toPicture);
      const text = element("text", {
        x: at.x.toFixed(1),
        y: (at.y + Number.parseFloat(fontSize) / 3).toFixed(1),
        fill: parent.tagName.toLowerCase() === "small" ? INK.place : INK.label,
        "font-size": fontSize,
        "font-weight": fontWeight,
      });
      text.textContent = line.text;
      picture.append(text);
    }
  }
  return new XMLSerializer().serializeToString(picture);
}

/** Split a text where the browser wrapped it. */
function linesOf(node: Text): { text: string; box: DOMRect }[] {
  const lines: { text: string; box: DOMRect }[] = [];
  const range = new Range();
  let offset = 0;
  for (const letter of node.data) {
    range.setStart(node, offset);
    offset += letter.length;
    range.setEnd(node, offset);
    const [box, last] = [range.getBoundingClientRect(), lines.at(-1)];
    if (last && (letter === " " || box.top < last.box.top + last.box.height / 2))
      last.text += letter;
    else if (letter !== " ") lines.push({ text: letter, box });
  }
  return lines;
}
