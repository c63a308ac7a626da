// Labelled inputs. All are the browser's own underneath, so keyboards and screen readers know them.
import type { Backend } from '@trefoil/core';
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { BACKEND_NAMES } from '../backends.js';

interface Control<Value> {
  label: string;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

interface ChoiceProps<Value> extends Control<Value> {
  options: readonly Value[];
  nameOf?(option: Value): string;
}

/** A few options, all in sight. */
export function Choice<Value>({
  label,
  value,
  options,
  nameOf = String,
  onChange,
}: ChoiceProps<Value>): VNode {
  const group = useId();
  return (
    <fieldset class="field choice">
      <legend>{label}</legend>
      <div>
        {options.map((option) => (
          <label key={nameOf(option)}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            <span>{nameOf(option)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<Value>({
  label,
  value,
  options,
  nameOf = String,
  onChange,
}: ChoiceProps<Value>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.indexOf(value)}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex])}
      >
        {options.map((option, index) => (
          <option key={nameOf(option)} value={index}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

export function BackendSelect(props: ChoiceProps<Backend>): VNode {
  return <Select {...props} nameOf={(backend) => BACKEND_NAMES[backend]} />;
}

interface SliderProps extends Control<number> {
  min?: number;
  max: number;
  step?: number;
  /** What the position stands for. */
  text: string;
}

export function Slider({ label, text, onChange, min = 0, ...range }: SliderProps): VNode {
  const id = useId();
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      <span aria-hidden="true">{text}</span>
      <input
        id={id}
        type="range"
        min={min}
        max={range.max}
        step={range.step}
        value={range.value}
        aria-valuetext={text}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
