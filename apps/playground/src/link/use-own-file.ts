import { useState } from 'preact/hooks';
import { currentPath } from './address.js';
import { useParameter } from './use-choice.js';

/** By page, so that Back finds it again. */
const LAST_FILES = new Map<string, File | undefined>();

export interface OwnFile {
  file?: File;
  /** The address was made with a file, which it cannot hold. */
  isFileMissing: boolean;
  setFile(file: File | undefined): void;
}

/** The visitor's file. The address says only that there is one. */
export function useOwnFile(): OwnFile {
  const [path] = useState(currentPath);
  const [last, setLast] = useState(LAST_FILES.get(path));
  const [input, setInput] = useParameter('input');
  return {
    file: input === 'file' ? last : undefined,
    isFileMissing: input === 'file' && !last,
    setFile(file) {
      LAST_FILES.set(path, file);
      setLast(file);
      setInput(file && 'file');
    },
  };
}
