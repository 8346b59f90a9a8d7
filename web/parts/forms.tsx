// Pieces that the site's forms share.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { hasCode } from "../api.ts";
import { Snippet } from "./copy.tsx";

interface FormProps {
  class?: string;
  submit(): unknown;
  children: ComponentChildren;
}

export function Form({ class: layout = "stack", submit, children }: FormProps) {
  return (
    <form
      class={layout}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {children}
    </form>
  );
}

interface FieldProps {
  label: string;
  value: string;
  change(value: string): void;
  most?: number;
  placeholder?: string;
}

export function Field({ label, value, change, most, placeholder }: FieldProps) {
  return (
    <label class="field">
      {label}
      <input
        required
        dir="auto"
        autocomplete="off"
        maxLength={most}
        placeholder={placeholder}
        value={value}
        onInput={(event) => change(event.currentTarget.value)}
      />
    </label>
  );
}

/** `field` appears once the arena has asked `admitted`'s task for a registration code. */
export function useRegistrationCode() {
  const [code, setCode] = useState<string>();
  async function admitted<T>(task: (codes: object) => Promise<T>) {
    try {
      return await task({ registration_code: code });
    } catch (error) {
      if (hasCode(error, "registration_closed")) setCode(code ?? "");
      throw error;
    }
  }
  const field = code !== undefined && (
    <Field label="Registration code" value={code} change={setCode} />
  );
  return { admitted, field };
}

interface ShownOnceProps {
  title: string;
  secret: string;
  done(): void;
  children: ComponentChildren;
}

export function ShownOnce({ title, secret, done, children }: ShownOnceProps) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus(), []);
  return (
    <section class="panel narrow shown-once" ref={panel} tabIndex={-1} aria-label={title}>
      <h2>{title}</h2>
      <p>
        {children} <b>It is shown only now.</b>
      </p>
      <Snippet text={secret} />
      <div class="actions">
        <button type="button" onClick={done}>
          I have saved it
        </button>
      </div>
    </section>
  );
}

interface CarefulProps {
  label: string;
  /** What will be lost. */
  warning: string;
  act(): unknown;
}

/** A button that asks first. */
export function Careful({ label, warning, act }: CarefulProps) {
  return (
    <button type="button" class="plain" onClick={() => confirm(warning) && act()}>
      {label}
    </button>
  );
}
