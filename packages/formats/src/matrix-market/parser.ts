// A file's lines in order: the banner, the size line, the entries.

import { TrefoilError } from '@trefoil/core';
import { excerpt } from '../excerpt.js';
import { invalidLine } from '../table/messages.js';
import { Entries } from './entries.js';
import { fieldsOf, parseIndex, parseValue } from './fields.js';
import { parseBanner, parseSizeLine } from './header.js';
import { isBreak, type LineReader, readLines, skipBreak } from './lines.js';
import { Scanner } from './scan.js';
import type { Header, MatrixMarketBanner, MatrixMarketSource } from './types.js';

function promised({ entryCount }: Header): string {
  return `the size line promises ${entryCount} ${entryCount === 1 ? 'entry' : 'entries'}`;
}

function addEntry(entries: Entries, fields: readonly string[], line: number): void {
  const { header } = entries;
  const { layout, field } = header;
  const found = excerpt(fields.join(' '));
  if (entries.isFull) throw invalidLine(line, `${promised(header)}, but the file goes on with ${found}`);
  const form =
    layout === 'array' ? ['value'] : field === 'pattern' ? ['row', 'column'] : ['row', 'column', 'value'];
  if (fields.length !== form.length) {
    throw invalidLine(line, `the entry is ${found}, but ${layout} ${field} entries are "${form.join(' ')}"`);
  }
  const row = layout === 'array' ? 0 : parseIndex('row', fields[0], header, line);
  const column = layout === 'array' ? 0 : parseIndex('column', fields[1], header, line);
  entries.add(row, column, field === 'pattern' ? 1 : parseValue(fields[form.length - 1], header, line), line);
}

class Parser implements LineReader {
  line = 1;
  readonly notes: string[] = [];
  private readonly decoder = new TextDecoder();
  private banner?: MatrixMarketBanner;
  private entries?: Entries;
  private readonly checkHeader: (header: Header) => void;

  constructor(checkHeader: (header: Header) => void) {
    this.checkHeader = checkHeader;
  }

  read(bytes: Uint8Array): void {
    const scanner = new Scanner(bytes);
    for (let start = 0; start < bytes.length; this.line++) {
      let end = this.entries ? scanner.scanEntry(start, this.entries, this.line) : -1;
      if (end < 0) {
        end = start;
        while (!isBreak(bytes[end])) end++;
        if (end > start) this.readLine(this.decoder.decode(bytes.subarray(start, end)));
      }
      start = skipBreak(bytes, end);
    }
  }

  end(bytes: Uint8Array): void {
    const rest = this.decoder.decode(bytes);
    const { entries, line } = this;
    const isEntry = entries !== undefined && fieldsOf(rest).length > 0;
    // A last line that may be cut is not worth an error of its own when whole entries are missing.
    if (isEntry && entries.count + 1 < entries.header.entryCount)
      throw this.truncated(entries, entries.count + 1);
    this.readLine(rest);
    if (isEntry && /^[^%]*[^%\s]$/.test(rest)) {
      this.notes.push(`line ${line}: no line break follows the last entry, so it may be cut short`);
    }
  }

  finish(): Entries {
    const { banner, entries } = this;
    if (!banner) throw new TrefoilError('invalid-file', 'the file is empty');
    if (!entries) throw invalidLine(this.line, 'the file ends before its size line');
    if (!entries.isFull) throw this.truncated(entries, entries.count);
    return entries;
  }

  private truncated({ header }: Entries, count: number): TrefoilError {
    return invalidLine(header.line, `${promised(header)}, but the file holds ${count}; it may be truncated`);
  }

  private readLine(text: string): void {
    if (!this.banner) {
      if (/\S/.test(text)) this.banner = parseBanner(text, this.line);
      return;
    }
    const fields = fieldsOf(text);
    if (fields.length === 0) return;
    if (this.entries) {
      addEntry(this.entries, fields, this.line);
    } else {
      this.entries = new Entries(parseSizeLine(this.banner, fields, this.line));
      this.checkHeader(this.entries.header);
    }
  }
}

/** `checkHeader` may refuse the file before any entry is read. */
export async function parseEntries(
  source: MatrixMarketSource,
  checkHeader: (header: Header) => void,
): Promise<{ entries: Entries; notes: string[] }> {
  const parser = new Parser(checkHeader);
  await readLines(source, parser);
  return { entries: parser.finish(), notes: parser.notes };
}
