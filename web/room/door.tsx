// How a phone gets in: the short link, and the code that changes.
import { QrCode } from "../parts/qr-code.tsx";
import type { ScreenViewReply } from "../wire.ts";

interface Props {
  view?: ScreenViewReply;
}

/** The address by which the room reaches the arena, which on a laptop is not the screen's own. */
const doorOf = ({ join_url }: ScreenViewReply) => `${new URL(join_url).origin}/v`;

export const typed = (url: string) => url.replace(/^https?:\/\//, "");

export function DoorLine({ view }: Props) {
  if (!view) return null;
  const { door_code, phones } = view;
  return (
    <p class="door-line">
      {door_code && (
        <>
          <span>
            <small>Join in at</small> {typed(doorOf(view))}
          </span>
          <b class="door-code">
            {door_code.slice(0, 4)} {door_code.slice(4)}
          </b>
        </>
      )}
      <span class="phones">{phones} in the room</span>
    </p>
  );
}

export function DoorSign({ view, title }: Props & { title: string }) {
  if (!view?.door_code) return null;
  return (
    <figure class="sign">
      <QrCode text={`${doorOf(view)}/${view.door_code}`} />
      <figcaption>{title}</figcaption>
    </figure>
  );
}
