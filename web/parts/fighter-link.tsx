// A fighter in a list. Two may share a name, so the id is shown too.
import type { ComponentChildren } from "preact";

interface Props {
  of: { agent_id: string; display_name: string };
  /** In place of the id. */
  note?: ComponentChildren;
}

export function FighterLink({ of }: Props) {
  return (
    <a class="fighter-link" href={`/f/${of.agent_id}`}>
      <FighterLabel of={of} />
    </a>
  );
}

export function FighterLabel({ of: { agent_id, display_name }, note }: Props) {
  return (
    <>
      <img
        src={`/api/fighters/${agent_id}/portrait.svg`}
        alt=""
        width="60"
        height="60"
        loading="lazy"
      />
      <bdi>{display_name}</bdi>
      <small>{note ?? agent_id}</small>
    </>
  );
}
