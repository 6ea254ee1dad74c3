// The processes of `heddle loops serve`. Slow questions have their own, so that a drag never waits.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { findHeddle } from "./executable";

interface Engine {
  process: ChildProcessWithoutNullStreams;
  waiting: ((answer: unknown) => void)[];
}

const lanes: Record<string, string> = { draw: "quick", nests: "quick", measure: "measure" };

export class Engines {
  private readonly running = new Map<string, Engine>();

  ask(folder: string, question: { ask?: string }): Promise<unknown> {
    const lane = lanes[question.ask ?? ""] ?? "slow";
    const engine = this.running.get(lane) ?? this.start(lane);
    engine.process.stdin.write(`${JSON.stringify({ ...question, folder })}\n`);
    return new Promise((resolve) => engine.waiting.push(resolve));
  }

  dispose(): void {
    for (const engine of this.running.values()) engine.process.kill();
  }

  private start(lane: string): Engine {
    const heddle = findHeddle();
    if (!heddle) throw new Error("The heddle command is not found.");
    const engine: Engine = { process: spawn(heddle, ["loops", "serve"]), waiting: [] };
    let errors = "";
    const note = (error: unknown): string => (errors += String(error));
    engine.process.stderr.on("data", note);
    engine.process.stdin.on("error", () => undefined);
    engine.process.on("error", note);
    engine.process.on("close", () => {
      this.running.delete(lane);
      for (const resolve of engine.waiting)
        resolve({ error: errors.trim() || "the engine for loops has stopped" });
    });
    createInterface(engine.process.stdout).on("line", (line) =>
      engine.waiting.shift()?.(JSON.parse(line)),
    );
    this.running.set(lane, engine);
    return engine;
  }
}
