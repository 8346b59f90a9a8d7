// Picking one of an account's crabs.
import type { ComponentChildren } from "preact";
import { Choice } from "../parts/choice.tsx";
import { Portrait } from "../parts/portrait.tsx";
import type { Corner } from "../wire.ts";

interface Props {
  legend: string;
  crabs: Corner[];
  value: string;
  onChange(agent_id: string): void;
  /** A last option, whose value is "". */
  other?: ComponentChildren;
}

export function CrabChoice({ crabs, other, ...choice }: Props) {
  function show(agent_id: string) {
    const crab = crabs.find((crab) => crab.agent_id === agent_id);
    if (!crab) return other;
    return (
      <>
        <Portrait of={crab} />
        <bdi>{crab.display_name}</bdi>
      </>
    );
  }
  const options = crabs.map((crab) => crab.agent_id).concat(other ? [""] : []);
  return <Choice {...choice} options={options} show={show} />;
}
