// Joins the tab of loop nests to the extension.
import type { LoopsHost, Source } from "../loops/engine";
import type { LoopsNews, LoopsRequest } from "./messages";

type Reply = Extract<LoopsNews, { loops: "reply" }>;

export function loopsHost(
  send: (request: LoopsRequest) => void,
): LoopsHost & { take(news: LoopsNews): void } {
  const waiting = new Map<number, (reply: Reply) => void>();
  let lastId = 0;
  let listener: ((source: Source | undefined) => void) | undefined;
  const call = async (request: (id: number) => LoopsRequest): Promise<unknown> => {
    const { value, error } = await new Promise<Reply>((resolve) => {
      waiting.set(++lastId, resolve);
      send(request(lastId));
    });
    if (error) throw new Error(error);
    return value;
  };
  return {
    ask: (question) => call((id) => ({ kind: "ask", id, question })),
    async rewrite(source, text) {
      await call((id) => ({ kind: "rewrite", id, source, text }));
    },
    mark: (path, ranges) => send({ kind: "mark", path, ranges }),
    offer: (name, text) => send({ kind: "offer", name, text }),
    follow(next) {
      listener = next;
      send({ kind: "follow", isOn: true });
      return () => {
        listener = undefined;
        send({ kind: "follow", isOn: false });
      };
    },
    take(news) {
      if (news.loops === "source") return listener?.(news.source);
      waiting.get(news.id)?.(news);
      waiting.delete(news.id);
    },
  };
}
