// Waiting for the arena, and saying so when it fails.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../api.ts";

interface Props<T> {
  from(): Promise<T>;
  /** Loads again this often while the page is in view. */
  everyMs?: number;
  children(value: T): ComponentChildren;
}

/** Loads once. Give it a new `key` to load something else. */
export function Loaded<T>({ from, everyMs, children }: Props<T>) {
  const [value, setValue] = useState<T>();
  const [problem, setProblem] = useState("");
  useEffect(() => {
    const load = () => from().then(setValue, (error) => setProblem(messageOf(error)));
    load();
    const timer = everyMs && setInterval(() => document.hidden || load(), everyMs);
    return () => clearInterval(timer);
  }, []);
  if (value) return <>{children(value)}</>;
  return problem ? <Problem message={problem} /> : <p class="loading">Scuttling…</p>;
}

export function Problem({ message }: { message: string }) {
  return (
    <div class="problem" role="alert">
      <h1>Washed away</h1>
      <p>{message}</p>
    </div>
  );
}

/** Runs one task at a time, and keeps the message of one that fails. */
export function useTask() {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  async function run(task: () => Promise<unknown>) {
    if (isBusy) return;
    setBusy(true);
    setProblem("");
    await task().catch((error) => setProblem(messageOf(error)));
    setBusy(false);
  }
  const alert = (
    <p class="alert" role="alert">
      {problem}
    </p>
  );
  return { run, isBusy, alert };
}
