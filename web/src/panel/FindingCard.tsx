// One finding: a line when closed; open, each of its places with source and callers, and its fix.
import type { ComponentChildren, JSX } from "preact";
import type { Finding, Related, Result } from "../model/board";
import { type Origin, PlaceLink, Sign, sentence, useReveal } from "./parts";
import { Snippet } from "./Snippet";

interface CardProps {
  origin: Origin;
  result: Result;
  finding: Finding;
  title: ComponentChildren;
  /** Whether the title says all that the message does. */
  isTitleEnough: boolean;
  isOpen: boolean;
  onToggle: () => void;
  reveal: unknown;
}

function Note({
  origin,
  result,
  note,
}: {
  origin: Origin;
  result: Result;
  note: Related;
}): JSX.Element {
  if (note.minor)
    return (
      <p class="caller">
        {note.message} <PlaceLink origin={origin} place={note} />
      </p>
    );
  return (
    <div class={note.marked ? "end" : "context"}>
      <p>
        {sentence(note.message)} <PlaceLink origin={origin} place={note} />
      </p>
      <Snippet origin={origin} result={result} place={note} around={note.marked ? 1 : 0} />
    </div>
  );
}

function Remedy({
  origin: { host, tool },
  finding,
}: {
  origin: Origin;
  finding: Finding;
}): JSX.Element | null {
  const edits = host.apply ? finding.edits : [];
  if (!finding.fix && !edits.length) return null;
  return (
    <div class="remedy">
      {finding.fix && (
        <p>
          <strong>Fix</strong> {finding.fix}
        </p>
      )}
      <div class="buttons">
        {edits.map((edit) => (
          <button
            key={edit.title}
            class={edit.kind === "fix" ? "primary" : ""}
            title={edit.title}
            onClick={() => host.apply?.(tool, edit)}
          >
            {edit.kind === "fix" ? edit.title : "Suppress"}
          </button>
        ))}
      </div>
    </div>
  );
}

function Story({ origin, result, finding, isTitleEnough }: CardProps): JSX.Element {
  return (
    <div class="story">
      <div class="end">
        {!isTitleEnough && (
          <p>
            {sentence(finding.message)} <PlaceLink origin={origin} place={finding} />
          </p>
        )}
        <Snippet origin={origin} result={result} place={finding} around={1} />
      </div>
      {finding.related.map((note, index) => (
        <Note key={index} origin={origin} result={result} note={note} />
      ))}
      <Remedy origin={origin} finding={finding} />
    </div>
  );
}

export function FindingCard(props: CardProps): JSX.Element {
  const { finding, isOpen } = props;
  const heading = useReveal<HTMLButtonElement>(props.reveal);
  const tone =
    finding.level === "error" ? "bad" : finding.level === "warning" ? "doubtful" : "idle";
  return (
    <li class={`card ${finding.level} ${isOpen ? "open" : ""}`}>
      <div class="card-head">
        <button ref={heading} class="toggle" aria-expanded={isOpen} onClick={props.onToggle}>
          <Sign tone={tone} />
          <span class="title">{props.title}</span>
        </button>
        <PlaceLink origin={props.origin} place={finding} />
      </div>
      {isOpen && <Story {...props} />}
    </li>
  );
}
