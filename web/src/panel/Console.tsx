// What the build and the program printed.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Board, consoleOf, toolsOf } from "../model/board";
import { Choice } from "./parts";

const ESCAPE = String.fromCharCode(27);
const colors = new RegExp(`${ESCAPE}\\[[0-9;]*[A-Za-z]`, "g");

export function Console({ board }: { board: Board }): JSX.Element {
  const tools = toolsOf(board).filter((name) => `console/${name}` in board);
  const [chosen, setChosen] = useState("");
  const tool = tools.includes(chosen) ? chosen : (tools[0] ?? "");
  const text = consoleOf(board, tool).replace(colors, "");
  const output = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) output.current?.scrollTo(0, output.current.scrollHeight);
  }, [text]);
  const onScroll = ({ currentTarget: pre }: JSX.TargetedEvent<HTMLPreElement>): void => {
    isAtEnd.current = pre.scrollHeight - pre.scrollTop - pre.clientHeight < 20;
  };
  return (
    <>
      <div class="state-line">
        <span class="faint">Output of the run for</span>
        <Choice label="Tool" options={tools} value={tool} onChange={setChosen} />
      </div>
      <pre class="console" ref={output} tabIndex={0} onScroll={onScroll}>
        {text || <span class="faint">The build and the program have printed nothing.</span>}
      </pre>
    </>
  );
}
