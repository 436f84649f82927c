import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { capitalised } from "./words";

const paints = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "font-size", "font-weight"];
const margin = 16;
const titleHeight = 50;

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
  const box = {
    x: -margin,
    y: -margin - titleHeight,
    width: width + 2 * margin,
    height: height + 2 * margin + titleHeight,
  };
  const write = (text: string, y: number, size: number, weight: number): void => {
    const fitting = Math.min(size, (1.8 * width) / text.length);
    add("text", { y, fill: page.color, "font-size": fitting, "font-weight": weight }).textContent = text;
  };
  write(legend, 33 - titleHeight, 12, 400);
  write(title, 14 - titleHeight, 16, 600);
  add("rect", { ...box, fill: page.backgroundColor });
  copy.setAttribute("viewBox", Object.values(box).join(" "));
  copy.setAttribute("width", String(box.width));
  copy.setAttribute("height", String(box.height));
  copy.setAttribute("font-family", page.fontFamily);
  // XML has no way to write a control character.
  return new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " ");
}

function save(svg: string, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  link.download = `${name}.svg`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** A label, cut to about this many pixels. */
export function clipped(words: string, width: number): string {
  const room = Math.floor(width / 6.8);
  return capitalised(words.length > room ? `${words.slice(0, room - 1)}…` : words);
}

interface Props {
  heading: string;
  /** What the chart shows, for screen readers and as the title of the saved file. */
  title: string;
  /** Under that title, in place of the heading. */
  legend?: string;
  name: string;
  height: number;
  caption?: ComponentChildren;
  children: (width: number) => ComponentChildren;
}

/** A chart that is drawn at the width it has, and can be saved as SVG. */
export function Figure({ heading, title, legend, name, height, caption, children }: Props): VNode {
  const chart = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(600);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(chart.current?.clientWidth || width);
    const observer = new ResizeObserver(measure);
    if (chart.current) observer.observe(chart.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <figure class={name}>
      <div class="heading">
        <h3>{heading}</h3>
        <button
          class="tool"
          aria-label={`Save ${name} as SVG`}
          onClick={() => chart.current && save(standalone(chart.current, title, legend ?? heading), name)}
        >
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
