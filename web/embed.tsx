// The stage inside an MCP host's frame. handshake.ts fetches this once the host has named a match.
import { render } from "preact";
import { ARENA } from "./api.ts";
import { Loaded } from "./parts/loaded.tsx";
import { openPlayer, Theatre } from "./parts/theatre.tsx";

// Not in embed.html, where an arena that is out of reach would hold up the handshake.
const styles = document.createElement("link");
Object.assign(styles, { rel: "stylesheet", href: `${ARENA}/site.css` });
await new Promise((onload, onerror) =>
  document.head.append(Object.assign(styles, { onload, onerror })),
);

export function showStage(matchId: string, place: Element) {
  render(
    <Loaded key={matchId} from={() => openPlayer(matchId)}>
      {(player) => <Theatre player={player} />}
    </Loaded>,
    place,
  );
}
