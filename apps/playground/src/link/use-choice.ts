import { useEffect, useState } from 'preact/hooks';
import { currentPath, readParameter, writeParameter } from './address.js';

/** What a control needs. */
export interface Chosen<Value> {
  options: readonly Value[];
  value: Value;
  onChange(value: Value): void;
}

/** The text of one parameter of the page's address. */
export function useParameter(name: string): [string | undefined, (text: string | undefined) => void] {
  const [path] = useState(currentPath);
  const [text, setText] = useState(() => readParameter(name));
  useEffect(() => {
    const follow = (): void => {
      if (currentPath() === path) setText(readParameter(name));
    };
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [name, path]);
  return [
    text,
    (next) => {
      setText(next);
      if (currentPath() === path) writeParameter(name, next);
    },
  ];
}

/** A choice that Back, a reload and a link all keep. Whatever a link says, the value is one of the options. */
export function useChoice<const Value extends string | number | boolean>(
  name: string,
  options: readonly Value[],
  initial: NoInfer<Value> = options[0],
): Chosen<Value> {
  const [text, setText] = useParameter(name);
  return {
    options,
    value: options.find((option) => String(option) === text) ?? initial,
    onChange: (value) => setText(String(value)),
  };
}

/** A slider's options, from 0. */
export function upTo(most: number, perUnit = 1): number[] {
  return Array.from({ length: most * perUnit + 1 }, (_, step) => step / perUnit);
}

export function keysOf<Key extends string>(names: Readonly<Record<Key, unknown>>): Key[] {
  return Object.keys(names) as Key[];
}
