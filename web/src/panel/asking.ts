// Keeps an answer of the server's up to date with its question.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Answer<Value> {
  /** The last that came, which may be to an earlier question. */
  value?: Value;
  complaint?: string;
}

/** One question is out at a time, and of those that come meanwhile only the last is asked. */
export function useAnswer<Value>(
  ask: (() => Promise<Value>) | undefined,
  question: unknown[],
): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  const line = useRef<{ next?: () => Promise<Value>; isBusy: boolean }>({ isBusy: false }).current;
  const serve = async (): Promise<void> => {
    line.isBusy = true;
    for (let next; (next = line.next);) {
      line.next = undefined;
      setAnswer(
        await next().then(
          (value) => ({ value }),
          (error: unknown) => ({ complaint: error instanceof Error ? error.message : "" }),
        ),
      );
    }
    line.isBusy = false;
  };
  useLayoutEffect(() => {
    line.next = ask;
    if (!ask) setAnswer({});
    else if (!line.isBusy) void serve();
  }, [JSON.stringify(question)]);
  return ask ? answer : {};
}

/** A number that rises at this interval, while it is wanted. */
export function usePulse(isWanted: boolean, milliseconds: number): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const timer = isWanted
      ? setInterval(() => setCount((last) => last + 1), milliseconds)
      : undefined;
    return () => clearInterval(timer);
  }, [isWanted]);
  return count;
}
