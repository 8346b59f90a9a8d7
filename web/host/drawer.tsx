// A row of a list that opens to show what can be done to it.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** Its inside exists only while it is open. */
export function Drawer({
  summary,
  children,
}: {
  summary: ComponentChildren;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <details name="drawer" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{summary}</summary>
        {isOpen && <div class="stack">{children}</div>}
      </details>
    </li>
  );
}
