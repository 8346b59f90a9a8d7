// One of a few options, as a row of pills.
import type { ComponentChildren } from "preact";

interface Props<T extends string> {
  legend: string;
  options: readonly T[];
  value?: T;
  onChange(value: NoInfer<T>): void;
  show?(option: T): ComponentChildren;
}

export function Choice<T extends string>({ legend, options, value, onChange, show }: Props<T>) {
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      {options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={legend}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {show?.(option) ?? option}
        </label>
      ))}
    </fieldset>
  );
}
