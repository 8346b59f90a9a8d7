// A fighter in a table. Two may share a name, so the id is shown too.
interface Props {
  of: { agent_id: string; display_name: string };
}

export function FighterLink({ of: { agent_id, display_name } }: Props) {
  return (
    <a class="fighter-link" href={`/f/${agent_id}`}>
      <img
        src={`/api/fighters/${agent_id}/portrait.svg`}
        alt=""
        width="60"
        height="60"
        loading="lazy"
      />
      <bdi class="brief">{display_name}</bdi>
      <small>{agent_id}</small>
    </a>
  );
}
