// The address of a join page, to scan or to copy.
import type { ComponentChildren } from "preact";
import { Snippet } from "../parts/copy.tsx";
import { QrCode } from "../parts/qr-code.tsx";

export function JoinCode({ url, children }: { url: string; children: ComponentChildren }) {
  return (
    <div class="join-code">
      <QrCode text={url} />
      <div>
        <p>{children}</p>
        <Snippet text={url} />
        {["localhost", "127.0.0.1"].includes(new URL(url).hostname) && (
          <p class="quiet">
            Only this computer can open it. To let the room in, start the arena again with{" "}
            <code>--host</code>.
          </p>
        )}
      </div>
    </div>
  );
}
