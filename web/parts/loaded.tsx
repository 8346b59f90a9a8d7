// Waiting for the arena, saying so when it fails, and trying again.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { isFinal, messageOf } from "../api.ts";

const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 15_000;

/** Whether what is shown is from before a refresh that failed. */
const Stale = createContext(false);

interface Props<T> {
  from(): Promise<T>;
  /** Loads again this often while the page is in view. */
  everyMs?: number;
  children(value: T): ComponentChildren;
}

/** Loads, and through an outage keeps trying. Give it a new `key` to load something else. */
export function Loaded<T>({ from, everyMs, children }: Props<T>) {
  const [value, setValue] = useState<T>();
  const [failure, setFailure] = useState<unknown>();
  const [asked, setAsked] = useState(0);
  useEffect(() => {
    let [timer, failures, isWanted] = [0, 0, true];
    function again(ms?: number) {
      if (ms && isWanted) timer = setTimeout(() => (document.hidden ? again(ms) : load()), ms);
    }
    async function load() {
      try {
        setValue(await from());
        setFailure(undefined);
        failures = 0;
        again(everyMs);
      } catch (error) {
        setFailure(error);
        if (isFinal(error)) setValue(undefined);
        else again(Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
      }
    }
    load();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked]);

  if (value) return <Stale.Provider value={!!failure}>{children(value)}</Stale.Provider>;
  if (!failure) return <p class="loading">Scuttling…</p>;
  const retry = isFinal(failure) ? undefined : () => setAsked(asked + 1);
  return <Problem message={messageOf(failure)} retry={retry} />;
}

/** Says that something is happening now, but only while the arena is known to say so too. */
export function LiveBadge({ children }: { children: ComponentChildren }) {
  const isStale = useContext(Stale);
  return (
    <span class={isStale ? "badge" : "badge live"}>{isStale ? "Reconnecting…" : children}</span>
  );
}

export function Problem({ message, retry }: { message: string; retry?(): void }) {
  return (
    <div class="problem" role="alert">
      <h1>Washed away</h1>
      <p>{message}</p>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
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
