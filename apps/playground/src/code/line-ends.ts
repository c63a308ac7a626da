/** WGSL ends a line at each of these, and the editor only at its own. A mark needs them to count alike. */
export const withPlainLineEnds = (text: string): string =>
  text.replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, '\n');
