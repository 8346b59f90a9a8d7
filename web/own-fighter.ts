// The fighter of a person who plays by hand. Its key stays in this browser.
import { post } from "./api.ts";
import type { ConfiguredAnswer } from "./wire.ts";

const STORED_AS = "pinchline.fighter";

export function ownFighter(): ConfiguredAnswer | null {
  try {
    return JSON.parse(localStorage.getItem(STORED_AS) ?? "null");
  } catch {
    // A browser that blocks storage can still watch.
    return null;
  }
}

export const callTool = <T>(tool: string, args: object) =>
  post<T>(`/api/tools/${tool}`, { ...args, fighter_key: ownFighter()?.fighter_key });

/** Makes the fighter, or changes the one that there is. */
export async function configure(profile: object): Promise<void> {
  try {
    const fighter = await callTool<ConfiguredAnswer>("configure_character", profile);
    if (!fighter.ok) throw new Error(fighter.hint);
    localStorage.setItem(STORED_AS, JSON.stringify({ ...ownFighter(), ...fighter }));
  } catch (error) {
    // The arena no longer knows the key, as after its data is reset.
    if (!(error instanceof Error && error.cause === 401 && ownFighter())) throw error;
    localStorage.removeItem(STORED_AS);
    return configure(profile);
  }
}
