// Ends a child process when this one ends, even by `kill -9`, which runs no handler here.
import { type ChildProcess, spawn } from "node:child_process";

/** A child that leads a process group takes the whole group with it. */
export function tether(child: ChildProcess) {
  if (child.pid === undefined) return;
  // The shell's `read` returns when our end of its pipe closes.
  const script = `read _; kill -9 -${child.pid} || kill -9 ${child.pid}`;
  const guard = spawn("sh", ["-c", script], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  guard.unref();
  child.once("exit", () => guard.kill());
}
