// Child processes that end when this one does, even by `kill -9`, which runs no handler here. In
// each case a shell reads from a pipe of ours, and that returns when our end of it closes.
import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";

/** For a child that is running already. */
export function tether(child: ChildProcess) {
  const guard = spawn("sh", ["-c", `read _; kill -9 ${child.pid}`], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  guard.unref();
  child.once("exit", () => guard.kill());
}

/** Runs a shell command in a process group of its own, so that whatever it starts ends with it. */
export function spawnTethered(command: string, options: Pick<SpawnOptions, "cwd" | "env">) {
  const script = '(read _ <&3; kill -9 0) >&- 2>&- & exec sh -c "$1" 3<&-';
  const child = spawn("sh", ["-c", script, "sh", command], {
    ...options,
    detached: true,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const kill = () => void child.stdio[3]?.destroy();
  child.on("exit", kill);
  return { child, kill };
}
