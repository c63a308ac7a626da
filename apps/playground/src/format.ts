// Numbers for people. The site is in English, so they are too.

const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export function formatRough(value: number): string {
  return THREE_DIGITS.format(value);
}

/** Of a power of two, from 2^10. */
export function formatSize(count: number): string {
  return count < 2 ** 20 ? `${count / 2 ** 10}K` : `${count / 2 ** 20}M`;
}

export function formatMs(ms: number): string {
  return ms >= 1000 ? `${formatRough(ms / 1000)}\u00a0s` : `${formatRough(ms)}\u00a0ms`;
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
