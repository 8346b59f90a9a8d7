// The built Worker, with matches whose alarms do nothing.
import { Match as Built } from "../../build/worker.js";

export { default, Lobby, Room } from "../../build/worker.js";

export class Match extends Built {
  async alarm() {}
}
