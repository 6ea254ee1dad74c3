// Where the board and the files come from: Heddle's server, or the page itself if it is a report.
import type { LabHost } from "../lab/data";
import { type Board, resultOf, sourceOf, toolsOf } from "../model/board";
import type { Traces, Which } from "../timeline/data";

export interface Stored {
  /** Undefined if there is no such file. */
  bytes?: Uint8Array;
  version: string;
}

interface Listener {
  /** `isWhole`: it replaces the board, and is no change to it. */
  onBoard(board: Board, isWhole: boolean): void;
  onConnection(isUp: boolean): void;
}

/** A failure throws an error whose message is for the user. */
export interface Backend {
  listen(listener: Listener): void;
  list(): Promise<string[]>;
  read(path: string): Promise<Stored>;
  /** Gives the new version; or undefined, with nothing written, if the file is not at `version`. */
  write?(
    path: string,
    bytes: Uint8Array<ArrayBuffer>,
    version: string,
  ): Promise<string | undefined>;
  run?(tool?: string): Promise<void>;
  pause?(isPaused: boolean): Promise<void>;
  traces?: Traces;
  lab?: Omit<LabHost, "jump">;
  askLoops?(question: object): Promise<unknown>;
}

type Search = Record<string, string> | string[][];

const NOT_FOUND = 404;
const CHANGED = 412;

export function serverBackend(token: string): Backend {
  const address = (route: string, query: Search = {}): string =>
    `/api/${route}?${new URLSearchParams([...new URLSearchParams(query), ["token", token]]).toString()}`;
  const ask = async (
    url: string,
    options: RequestInit = {},
    expected?: number,
  ): Promise<Response> => {
    const response = await fetch(url, options).catch(() => {
      throw new Error("Heddle does not answer.");
    });
    if (!response.ok && response.status !== expected) throw new Error(await response.text());
    return response;
  };
  const get = async <Value>(route: string, query?: Search): Promise<Value> =>
    (await (await ask(address(route, query))).json()) as Value;
  const flag = (isSet: boolean): string => (isSet ? "1" : "");
  const about = ({ name, isCompensated }: Which): Record<string, string> => ({
    name,
    compensated: flag(isCompensated),
  });
  return {
    traces: {
      list: () => get("traces"),
      summarize: (which) => get("trace", about(which)),
      view: (which, { range, width, ofProcessors, first, lanes }) =>
        get("trace/view", {
          ...about(which),
          from: String(range.from),
          to: String(range.to),
          width: String(Math.max(2, Math.round(width))),
          processors: flag(ofProcessors),
          first: String(first),
          lanes: String(lanes),
        }),
      async pick(name, isOn) {
        await ask(address("sensor", { name, on: flag(isOn) }), { method: "PUT" });
      },
    },
    lab: {
      glance: () => get("lab"),
      ask: (verb, query) =>
        get(
          `lab/${verb}`,
          Object.entries(query).flatMap(([name, values]) =>
            [values].flat().flatMap((value) => (value === "" ? [] : [[name, String(value)]])),
          ),
        ),
    },
    askLoops: async (question) =>
      (await ask(address("loops"), { method: "POST", body: JSON.stringify(question) })).json(),
    listen(listener) {
      const events = new EventSource(address("events"));
      for (const name of ["board", "changes"])
        events.addEventListener(name, ({ data }: MessageEvent<string>) =>
          listener.onBoard(JSON.parse(data) as Board, name === "board"),
        );
      events.onopen = () => listener.onConnection(true);
      events.onerror = () => listener.onConnection(false);
    },
    list: () => get("files"),
    async read(path) {
      const response = await ask(address("file", { path }), {}, NOT_FOUND);
      const bytes = response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
      return { bytes, version: response.headers.get("ETag") ?? "" };
    },
    async write(path, body, version) {
      const options = { method: "PUT", headers: { "If-Match": version }, body };
      const response = await ask(address("file", { path }), options, CHANGED);
      return response.ok ? (response.headers.get("ETag") ?? "") : undefined;
    },
    async pause(isPaused) {
      await ask(address("pause", { on: flag(isPaused) }), { method: "PUT" });
    },
    async run(tool) {
      await ask(address("run", tool ? { tool } : {}), { method: "POST" });
    },
  };
}

export function reportBackend(board: Board): Backend {
  const results = toolsOf(board).flatMap((tool) => resultOf(board, tool) ?? []);
  return {
    listen: (listener) => listener.onBoard(board, true),
    list: () =>
      Promise.resolve([...new Set(results.flatMap((result) => Object.keys(result.sources)))]),
    read(path) {
      const text = results
        .map((result) => sourceOf(result, path))
        .find((each) => each !== undefined);
      return text === undefined
        ? Promise.reject(new Error("It is not part of this report."))
        : Promise.resolve({ bytes: new TextEncoder().encode(text), version: "" });
    },
  };
}
