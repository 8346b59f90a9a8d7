// Taking a finished match away: a link to a moment, a video, or its log.
import { useRef, useState } from "preact/hooks";
import type { Player } from "../match/player.ts";
import { Copy } from "./copy.tsx";
import { useTask } from "./loaded.tsx";

export function Share({ player }: { player: Player }) {
  const { show } = player;
  const id = show.bill.match_id;
  const { run, isBusy, alert } = useTask();
  const [share, setShare] = useState(0);
  const filming = useRef(new AbortController());

  async function saveVideo() {
    filming.current = new AbortController();
    setShare(0);
    player.set({ isPaused: true });
    const { film } = await import("../stage/video.ts");
    const video = await film(show, filming.current.signal, setShare);
    if (!video) return;
    const href = URL.createObjectURL(video.file);
    Object.assign(document.createElement("a"), { href, download: `pinchline-${id}.mp4` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (video.hasLostVoice)
      throw new Error("The video was saved without some of its voices, which could not be loaded.");
  }
  const moment = () => (Math.min(player.t, show.length) / 1000).toFixed(1);
  return (
    <div class="actions">
      <button type="button" onClick={() => (isBusy ? filming.current.abort() : run(saveVideo))}>
        {isBusy ? "Stop filming" : "Save video"}
      </button>
      {isBusy && <progress aria-label="Filming" value={share} />}
      <Copy
        label="Copy link to this moment"
        text={() => `${location.origin}/m/${id}?t=${moment()}`}
      />
      <a class="button plain" href={`/api/matches/${id}/export`} download={`pinchline-${id}.json`}>
        Download log
      </a>
      {alert}
    </div>
  );
}
