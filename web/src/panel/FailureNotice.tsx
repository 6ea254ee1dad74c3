// Why there is no answer, and what to try.
import type { JSX } from "preact";
import type { Failure } from "../model/board";
import { Notice, type Origin, PlaceLink, sentence } from "./parts";

export function FailureNotice(props: {
  origin: Origin;
  failure: Failure;
  /** False if the compiler's messages follow, which say better what and where. */
  withLog: boolean;
}): JSX.Element {
  const { failure } = props;
  const place = { file: failure.file ?? null, line: failure.line ?? 0 };
  const isMistake = failure.kind === "build" || failure.kind === "config";
  return (
    <Notice tone={isMistake ? "bad" : "doubtful"} title={sentence(failure.message)}>
      <p>
        {failure.hint
          ? `${sentence(failure.hint)}.`
          : isMistake
            ? "Mend it and save, and the tools run again."
            : "The answer is incomplete until the program finishes. The console has its output."}{" "}
        {props.withLog && <PlaceLink origin={props.origin} place={place} />}
      </p>
      {props.withLog && failure.log && <pre>{failure.log.slice(-4000)}</pre>}
    </Notice>
  );
}
