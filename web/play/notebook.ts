// A rapper's words that have yet to land. They outlast a reload, a slow reply and a refusal.
import { useEffect, useState } from "preact/hooks";
import { freshKey } from "../calls.ts";
import { recall, remember } from "../stored.ts";
import type { Seat } from "./seat.ts";

interface Sending {
  tool: "speak" | "interrupt";
  args: { text: string; when_free?: boolean };
  key: string;
}

interface Notes {
  /** What is in the box. */
  draft: string;
  /** Sent, and not yet answered. */
  sending?: Sending;
  /** The last bar that the arena agreed to hold. Its state says only whether it holds one. */
  held?: string;
}

/** Only one match is live at a time, so only the last one's notes are kept. */
type Kept = Notes & { matchId: string };

export function useNotebook({ player, act, isActing }: Seat) {
  const matchId = player.show.bill.match_id;
  const [notes, setNotes] = useState<Notes>(() => {
    const kept = recall<Kept>("notes");
    return kept?.matchId === matchId ? kept : { draft: "" };
  });
  const change = (edit: (notes: Notes) => Partial<Notes>) =>
    setNotes((before) => {
      const after = { ...before, ...edit(before) };
      remember("notes", { ...after, matchId });
      return after;
    });

  async function deliver({ tool, args, key }: Sending) {
    const reply = await act(tool, args, key);
    change(({ draft, held }) => ({
      sending: undefined,
      held: reply?.status === "held" ? args.text : held,
      // A bar that was turned down goes back in the box, above whatever has been typed since.
      draft: reply || args.text === held ? draft : [args.text, draft].filter(Boolean).join("\n"),
    }));
  }
  useEffect(() => {
    if (notes.sending) deliver(notes.sending);
  }, []);

  function send(tool: Sending["tool"], args: Sending["args"]) {
    if (isActing || notes.sending) return;
    const sending = { tool, args, key: freshKey() };
    change(() => ({ draft: "", sending }));
    deliver(sending);
  }
  return { ...notes, send, type: (draft: string) => change(() => ({ draft })) };
}
