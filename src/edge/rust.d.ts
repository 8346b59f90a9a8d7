// What wasm-bindgen makes of src/edge, which is imported as `#rust`.
export type ObjectClass = new (
  state: DurableObjectState,
  env: unknown,
) => Required<DurableObject> & { call(message: string): string | Promise<string> };

export const Match: ObjectClass;
export const Lobby: ObjectClass;
export const Room: ObjectClass;

export function onRequest(request: Request, env: unknown): Response | Promise<Response>;
export function onFailure(error: unknown, env: unknown): Response;

/** The `worker` crate counts its instances here, and sets `criticalError` on a panic. */
export function __worker_init_state(): { instanceId: number; criticalError: boolean };
export function __wbg_reset_state(): void;
export function touch(): void;
