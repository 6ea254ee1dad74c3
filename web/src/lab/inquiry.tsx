// Keeps a verb's answer up to date with the database.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Failure } from "../model/board";
import { useAnswer } from "../panel/asking";
import { Notice, sentence } from "../panel/parts";
import type { Answers, Glance, LabHost, Query } from "./data";

export interface Results {
  host: LabHost;
  /** Each new one has every question asked again. */
  version: string;
}

export interface Reply<Value> {
  value?: Value;
  failure?: Failure;
  /** It answers some other query, or there is none yet. */
  isAwaited: boolean;
}

/** Looks at the database's version, and draws again only when that has changed. */
export function useGlance(host: LabHost, milliseconds: number): Glance | undefined {
  const [known, setKnown] = useState<Glance>();
  useEffect(() => {
    // The results stay while the server is away or heddle.yaml has a mistake: the page says so.
    const take = (glance: Glance): void =>
      setKnown((last) =>
        (glance.failure && last?.version) || JSON.stringify(glance) === JSON.stringify(last)
          ? last
          : glance,
      );
    const look = (): void => void host.glance().then(take, () => undefined);
    const timer = setInterval(() => document.hidden || look(), milliseconds);
    look();
    return () => clearInterval(timer);
  }, [host, milliseconds]);
  return known;
}

/** With no query, nothing is asked. */
export function useInquiry<Verb extends keyof Answers>(
  { host, version }: Results,
  verb: Verb,
  query: Query | undefined,
): Reply<Answers[Verb]> {
  const key = JSON.stringify(query ?? null);
  const { value: reply } = useAnswer(
    query &&
      (async () => {
        const answer = (await host.ask(verb, query).catch((error: unknown) => ({
          failure: {
            kind: "system",
            message: error instanceof Error ? error.message : "no answer",
          },
        }))) as Answers[Verb] | { failure: Failure };
        return "failure" in answer ? { key, failure: answer.failure } : { key, value: answer };
      }),
    [key, version],
  );
  return { value: reply?.value, failure: reply?.failure, isAwaited: reply?.key !== key };
}

export function Refusal({ failure }: { failure: Failure }): JSX.Element {
  return (
    <Notice tone="bad" title={sentence(failure.message)}>
      {failure.file && <p>{`It is in ${failure.file}, at line ${failure.line ?? 1}.`}</p>}
      {failure.hint && <p>{sentence(failure.hint)}.</p>}
    </Notice>
  );
}

/** Draws the answer to the present query, and never that to an earlier one. */
export function Awaited<Value>(props: {
  reply: Reply<Value>;
  children: (value: Value) => JSX.Element;
}): JSX.Element {
  const { value, failure, isAwaited } = props.reply;
  if (!isAwaited && failure) return <Refusal failure={failure} />;
  return !isAwaited && value ? props.children(value) : <p class="faint">Reading the results…</p>;
}
