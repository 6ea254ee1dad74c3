// A drag in progress: where the pointer is, and the engine's verdicts on the stops around it.
import { useAnswer } from "../panel/asking";
import type { Ask, Picture, Verdict } from "./engine";
import type { Point } from "./geometry";
import { type Grip, type Stop, stopFor } from "./grips";
import type { Hold } from "./hold";

export interface Drag {
  id: number;
  hold: Hold;
  grip: Grip;
  pointer: Point;
  hasMoved: boolean;
  /** It stays in view until the picture that it made has come. */
  isDropped: boolean;
}

export interface Outlook {
  stop?: Stop;
  /** Of the latest stop that has an answer. */
  preview?: { stop: Stop; picture: Picture };
  verdicts: Map<Stop, Verdict>;
}

export function useOutlook(ask: Ask, drag: Drag | undefined): Outlook {
  const moving = drag?.hasMoved ? drag : undefined;
  const stop = moving && stopFor(moving.grip, moving.pointer);
  const marked = moving?.grip.stops.filter(({ isMarked }) => isMarked) ?? [];
  const preview = useAnswer(
    stop &&
      (async () => ({
        stop,
        picture: await ask("draw", { gesture: stop.act?.gesture, parallel: "" }),
      })),
    [moving?.id, stop?.act],
  ).value;
  const verdicts = useAnswer(
    moving &&
      (async () => {
        const { verdicts } = await ask("probe", {
          gestures: marked.map(({ act }) => act?.gesture),
        });
        return new Map(
          marked.flatMap((each, index) =>
            verdicts[index] ? [[each, verdicts[index]] as const] : [],
          ),
        );
      }),
    [moving?.id],
  ).value;
  return {
    stop,
    preview: preview && moving?.grip.stops.includes(preview.stop) ? preview : undefined,
    verdicts: verdicts ?? new Map<Stop, Verdict>(),
  };
}
