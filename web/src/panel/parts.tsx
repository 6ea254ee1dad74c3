// Small pieces that every tab uses.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../model/board";
import { exact, placeName } from "../model/format";
import type { Tone } from "../model/status";
import type { Host } from "./host";

const PAGE = 30; // rows that are drawn at first, and added at a time

/** A tool's view, and its way to the code. */
export interface Origin {
  tool: string;
  host: Host;
}

const signs: Record<Tone, string> = {
  good: "M3 8.5l3.2 3.2L13 4.8",
  bad: "M4 4l8 8M12 4l-8 8",
  doubtful: "M8 2.8v6.4M8 12.8v.4",
  busy: "M8 2.5A5.5 5.5 0 1 1 2.5 8",
  idle: "M4 8h8",
};

export function Sign({ tone }: { tone: Tone }): JSX.Element {
  return (
    <svg class={`sign ${tone}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={signs[tone]} />
    </svg>
  );
}

export function PlaceLink({ origin, place }: { origin: Origin; place: Place }): JSX.Element | null {
  if (!place.file) return null;
  const jump = (event: Event): void => {
    event.stopPropagation();
    origin.host.jump(origin.tool, place);
  };
  return (
    <button class="place" onClick={jump} title={`Go to ${placeName(place)}`}>
      {placeName(place)}
    </button>
  );
}

export function Notice(props: {
  tone: Tone;
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <section class={`notice ${props.tone}`}>
      <h3>
        <Sign tone={props.tone} /> {props.title}
      </h3>
      {props.children}
    </section>
  );
}

export function Choice<Value extends string>(props: {
  label: string;
  options: readonly Value[];
  value: Value;
  onChange: (value: Value) => void;
}): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={props.label}>
      {props.options.map((option) => (
        <button
          key={option}
          aria-pressed={option === props.value}
          onClick={() => props.onChange(option)}
        >
          {option}
        </button>
      ))}
    </div>
  );
}

export function Filter(props: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}): JSX.Element {
  return (
    <input
      type="search"
      class="filter"
      placeholder={props.label}
      aria-label={props.label}
      value={props.value}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

/** The first rows of a long list, then the chosen one wherever it is, and a button for more. */
export function usePage<Row>(
  rows: Row[],
  isChosen: (row: Row) => boolean,
): [Row[], JSX.Element | null] {
  const [count, setCount] = useState(PAGE);
  const shown = rows.filter((row, index) => index < count || isChosen(row));
  const hidden = rows.length - shown.length;
  const more = hidden ? (
    <button class="more" onClick={() => setCount(count + 4 * PAGE)}>
      Show more ({exact(hidden)} left)
    </button>
  ) : null;
  return [shown, more];
}

/** Brings the element into view, and gives it the keyboard, at each new `request`. */
export function useReveal<Element extends HTMLElement>(
  request: unknown,
): { current: Element | null } {
  const element = useRef<Element>(null);
  useEffect(() => {
    if (!request) return;
    element.current?.scrollIntoView({ block: "center" });
    element.current?.focus({ preventScroll: true });
  }, [request]);
  return element;
}

/** Seconds since 1970, anew twice a second. */
export function useNow(): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 500);
    return () => clearInterval(timer);
  }, []);
  return Date.now() / 1000;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
