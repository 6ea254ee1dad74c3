// The gestures as a menu, with their keys.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Act } from "./acts";
import { commandGroups } from "./commands";
import type { Hold } from "./hold";

const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function Menu({ hold, onClose }: { hold: Hold; onClose: (act?: Act) => void }): JSX.Element {
  const menu = useRef<HTMLDivElement>(null);
  const items = (): HTMLElement[] => [
    ...(menu.current?.querySelectorAll<HTMLElement>("button:enabled") ?? []),
  ];
  useEffect(() => items()[0]?.focus(), []);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = steps[event.key];
    event.stopPropagation();
    if (event.key === "Escape") onClose();
    if (!step) return;
    event.preventDefault();
    items()
      .at((items().indexOf(event.target as HTMLElement) + step) % items().length)
      ?.focus();
  };
  return (
    <>
      <div class="menu-shade" onPointerDown={() => onClose()} />
      <div
        class="menu"
        role="menu"
        aria-label={`Change ${hold.name}`}
        ref={menu}
        onKeyDown={onKeyDown}
      >
        {commandGroups.map((commands, index) => (
          <div key={index} role="group">
            {commands.map(({ name, key, act: actOn }) => {
              const act = actOn(hold) || undefined;
              return (
                <button key={key} role="menuitem" disabled={!act} onClick={() => onClose(act)}>
                  {name} <kbd>{key}</kbd>
                </button>
              );
            })}
          </div>
        ))}
        <p class="faint">
          <kbd>N</kbd> next statement, <kbd>L</kbd> its loop, <kbd>P</kbd> next projection
        </p>
      </div>
    </>
  );
}
