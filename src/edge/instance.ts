// Surviving the death of the wasm instance, which every request and object in the isolate shares.
//
// It dies of a panic, or when the runtime stops it for using too much CPU. wasm-bindgen's glue starts
// another, but only in the middle of the next call, which then goes on with the old one's pointers.
// And whatever the old one was awaiting never ends.
import * as rust from "#rust";

const CHECK_EVERY_MS = 1000;

const state = rust.__worker_init_state();
let trusted = state.instanceId;

/** Replaces a dead instance, and gives the number of the live one. Call it before each call into Rust. */
export function revive(): number {
  rust.touch();
  if (state.instanceId !== trusted || state.criticalError) {
    // The glue may have started this one for a callback of the last, whose pointers then spoilt it.
    state.criticalError = false;
    rust.__wbg_reset_state();
    trusted = state.instanceId;
  }
  return trusted;
}

/** Gives a Rust value, which is made again in each new instance. */
export function inLiveInstance<T>(make: () => T): () => T {
  let made = { instance: revive(), value: make() };
  return () => {
    const instance = revive();
    if (instance !== made.instance) made = { instance, value: make() };
    return made.value;
  };
}

/** An object's unanswered calls. They fail when their instance dies, and their callers repeat them. */
export class Unanswered {
  #rejections = new Set<(error: Error) => void>();
  #instance = trusted;
  #timer: ReturnType<typeof setInterval> | null = null;

  /** Makes a call into Rust. */
  track<T>(call: () => T | Promise<T>): T | Promise<T> {
    this.#check();
    const result = call();
    if (!(result instanceof Promise)) return result;
    this.#timer ??= setInterval(() => this.#check(), CHECK_EVERY_MS);
    return new Promise((resolve, reject) => {
      this.#rejections.add(reject);
      result.then(resolve, reject).then(() => this.#forget(reject));
    });
  }

  #check() {
    const instance = revive();
    if (instance === this.#instance) return;
    this.#instance = instance;
    for (const reject of this.#rejections) {
      reject(Object.assign(new Error("The wasm instance was replaced."), { retryable: true }));
      this.#forget(reject);
    }
  }

  /** A timer would keep the object from sleeping. */
  #forget(reject: (error: Error) => void) {
    this.#rejections.delete(reject);
    if (this.#rejections.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = null;
  }
}
