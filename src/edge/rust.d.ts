// What worker-build's output, `#rust`, exports.
export type ObjectClass = new (
  state: DurableObjectState,
  env: unknown,
) => Required<DurableObject> & { call(message: string): Promise<string> };

export const Match: ObjectClass;
export const Lobby: ObjectClass;

declare const worker: ExportedHandler;
export default worker;
