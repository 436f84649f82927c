import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { save } from "./download";
import { capitalised, fileName } from "./words";

const paints = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "font-size", "font-weight"];
const margin = 16;
const leading = 1.35;

/** The text in lines of at most about this many characters. */
const wrapped = (text: string, room: number): string[] =>
  text.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{${room}}`, "gu")) ?? [];

/** The chart as a file that stands alone: it has its title, a background, and the style sheet's looks as attributes. */
function standalone(chart: SVGSVGElement, title: string, legend: string): string {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  chart.querySelectorAll("*").forEach((shape, i) => {
    const style = getComputedStyle(shape);
    for (const paint of paints) copies[i]?.setAttribute(paint, style.getPropertyValue(paint));
  });
  const add = (tag: string, attributes: object): Element => {
    const element = document.createElementNS(copy.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    copy.prepend(element);
    return element;
  };
  const page = getComputedStyle(document.body);
  const { width, height } = chart.viewBox.baseVal;
  const lines = [
    { text: title, size: 16, weight: 600 },
    { text: legend, size: 12, weight: 400 },
  ].flatMap((part) => wrapped(part.text, Math.floor((1.7 * width) / part.size)).map((text) => ({ ...part, text })));
  const titleHeight = lines.reduce((sum, { size }) => sum + leading * size, margin);
  const box = {
    x: -margin,
    y: -margin - titleHeight,
    width: width + 2 * margin,
    height: height + 2 * margin + titleHeight,
  };
  let y = -titleHeight;
  for (const { text, size, weight } of lines) {
    y += leading * size;
    add("text", { y, fill: page.color, "font-size": size, "font-weight": weight }).textContent = text;
  }
  add("rect", { ...box, fill: page.backgroundColor });
  copy.setAttribute("viewBox", Object.values(box).join(" "));
  copy.setAttribute("width", String(box.width));
  copy.setAttribute("height", String(box.height));
  copy.setAttribute("font-family", page.fontFamily);
  // XML has no way to write a control character.
  return new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " ");
}

/** A label, cut to about this many pixels. */
export function clipped(words: string, width: number): string {
  const room = Math.floor(width / 6.8);
  return capitalised(words.length > room ? `${words.slice(0, room - 1)}…` : words);
}

interface Props {
  heading: string;
  /** The pattern or the event: the title and the name of the saved file. */
  subject: string;
  /** What the chart shows, for screen readers. */
  title: string;
  /** Under the file's title, in place of the heading. */
  legend?: string;
  name: string;
  height: number;
  caption?: ComponentChildren;
  children: (width: number) => ComponentChildren;
}

/** A chart that is drawn at the width it has, and can be saved as SVG. */
export function Figure({ heading, subject, title, legend, name, height, caption, children }: Props): VNode {
  const chart = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(600);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(chart.current?.clientWidth || width);
    const observer = new ResizeObserver(measure);
    if (chart.current) observer.observe(chart.current);
    measure();
    return () => observer.disconnect();
  }, []);
  const saveChart = (): void => {
    if (!chart.current) return;
    const svg = standalone(chart.current, subject, legend ?? heading);
    save(new Blob([svg], { type: "image/svg+xml" }), fileName(subject, `${name}.svg`));
  };
  return (
    <figure class={name}>
      <div class="heading">
        <h3>{heading}</h3>
        <button class="tool" aria-label={`Save ${name} as SVG`} onClick={saveChart}>
          SVG
        </button>
      </div>
      <svg ref={chart} viewBox={`0 0 ${width} ${height}`} role="img" aria-label={title}>
        {children(width)}
      </svg>
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}
