// What worker-build's output, `#rust`, exports.
export type ObjectClass = new (
  state: DurableObjectState,
  env: unknown,
) => Required<DurableObject> & { call(message: string): string | Promise<string> };

export const Match: ObjectClass;
export const Lobby: ObjectClass;
export const Room: ObjectClass;

export class Front {
  static touch(): void;
  fetch(request: Request, env: unknown): Response | Promise<Response>;
  failed(error: unknown, env: unknown): Response;
}
