// What worker-build's output, `#rust`, exports.
export type ObjectClass = new (
  state: DurableObjectState,
  env: unknown,
) => Required<DurableObject> & { call(message: string): string | Promise<string> };

export const Match: ObjectClass;
export const Lobby: ObjectClass;

export class Front {
  fetch(request: Request, env: unknown): Response | Promise<Response>;
}
