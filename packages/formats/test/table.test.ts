import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readTable, type TableOptions } from '../dist/index.js';
import { failure } from './errors.js';

function read(input: string | Uint8Array, which?: string | number, options?: TableOptions): number[] {
  return [...readTable(input, options).column(which)];
}

const CLEAN = 'name,value\nann,1.5\nbob,-2\ncy,30.25\n';
const VALUES = [1.5, -2, 30.25];

describe('files as people save them', () => {
  test.each<[string, string | Uint8Array]>([
    ['clean', CLEAN],
    ['UTF-8 BOM', Buffer.from('\ufeffvalue\n1.5\n-2\n30.25')],
    ['UTF-16LE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from('café,value\nné,1.5\n\x80,-2\ncy,30.25', 'latin1')],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['sep line', 'sep=:\nname:value\nann:1.5\nbob:-2\ncy:30.25'],
    ['comments', '# by,"me\n#x\nname,value\nann,1.5\n  # later, 5\nbob,-2\ncy,30.25\n# end'],
    ['comments after numbers', 'value\n1.5 # first\n-2\n30.25'],
    ['savetxt header', '# run 3\n# value\n1.5e+00\n-2.0e+00\n3.025e+01\n'],
    ['ids that start with #', 'id,value\n#1,1.5\n#2,-2\n#3,30.25'],
    ['semicolons and decimal commas', 'name;value\nann;1,5\nbob;-2\ncy;30,25'],
    ['tabs', 'full name\tvalue\nann, jr\t1,5\nbob\t-2\ncy\t30,25'],
    ['pipes', '| name | value |\n|---|---|\n| ann | 1.5 |\n| bob | -2 |\n| cy | 30.25 |'],
    ['runs of spaces', '  name   value\n  "a b"   1.5\n  bob \t -2 \n  cy   30.25'],
    ['quotes', '"name","value"\n"a,""x""\n# b","1.5"\n"bob","-2"\n"cy","30.25"'],
    ['quoted decimal commas', 'name,value\nann,"1,5"\nbob,-2\ncy,"30,25"'],
    ['spaces around cells', 'name , value\n "a, b" , 1.5\n bob , -2 \ncy, "30.25" '],
    ['other delimiters in text', 'name,value\n1 a;b|c,1.5\n2 d;e|f,-2\n3 g;h|i,30.25'],
    ['titles', `Report 2024\nExported 2024-01-02\n\n${CLEAN}`],
    ['padded titles', `2024 report,\n,\n${CLEAN}`],
    ['a title with a comma', `Sales, north\n${CLEAN}`],
    ['properties', `Year,2024\nAuthor,Ann\n\n${CLEAN}`],
    ['properties with colons', `Author:,Ann\nYear:,2024\n${CLEAN}`],
    ['a title over one column', 'Monthly report\nvalue\n1.5\n-2\n30.25'],
    ['a quoted empty row under a title', 'Monthly report\n""\nvalue\n1.5\n-2\n30.25'],
    ['a header in capitals', CLEAN.toUpperCase()],
    ['empty rows', '\nname,value\n\nann,1.5\n,,,\nbob,-2\n \ncy,30.25\n,\n'],
    ['trailing delimiters', CLEAN.replaceAll('\n', ',\n')],
    ['trailing delimiters on rows only', 'name,value\nann,1.5,\nbob,-2,\ncy,30.25,'],
    ['a pandas index', ',value\n0,1.5\n1,-2\n2,30.25'],
    ['one column with decimal commas', 'value\n1,5\n-2\n30,25'],
    ["R's row names", '"name" "value"\n"1" "a b" 1.5\n"2" NA -2\n"7" "c" 30.25'],
    ["R's row names over one column", '"value"\n"1",1.5\n"2",-2\n"3",30.25'],
    ["R's row names, unquoted", 'name value\n1 a 1.5\n2 b -2\n3 c 30.25'],
    ["R's row names and trailing delimiters", 'name;value;\nx;a;1,5;\ny;b;-2;\nz;c;30,25;'],
    ["R's row names between tabs", 'name\tvalue\n9\ta\t1,5\n4\tb\t-2\n6\tc\t30,25'],
    ['dollars', 'name,value\nann,$1.50 \nbob,($2.00)\ncy," $ 30.25 "'],
    ['euros', 'name;value\nann;1,50\u00a0€\nbob;-2,00 €\ncy;30,25€'],
    ['one column of euros', 'value\n1,50 €\n-2,00 €\n30,25 €'],
    ['currency codes', 'value\nCHF 1.50\nCHF -2.00\nCHF 30.25'],
    ['a minus at the end', 'name;value\nann;1,50\nbob;2,00-\ncy;30,25'],
    ['Unicode minus and D exponents', 'value\n0.15D+01\n\u22122\n3025d-2'],
  ])('%s', (_, input) => {
    expect(read(input, 'value')).toEqual(VALUES);
    expect(read(input)).toEqual(VALUES);
  });

  test.each([
    '1.5\n-2\n30.25',
    '1.5,\n-2,\n30.25,',
    '1.5, -2, 30.25\n',
    '1.5 -2 30.25',
    '1,5;-2;30,25;',
    '1,5 -2 30,25',
    '"1,5"\n-2\n"30,25"',
    'ann 1.5\nbob -2\ncy 30.25',
    '2024-01-01,1.5\n2024-01-02,-2\n2024-01-03,30.25',
    '# two words\n1.5\n-2\n30.25',
  ])('without a header: %j', (text) => {
    expect(read(text)).toEqual(VALUES);
    expect(readTable(text)).toMatchObject({ names: undefined, rowCount: 3 });
  });

  test.each<[string, string | number, number[]]>([
    ['# x y\n1 2\n3 4', 'y', [2, 4]],
    ['#x,y\n1,2\n# 5,6\n#x,y\n3,4', 'y', [2, 4]],
    ['#run 3\n1 2\n#second run\n3 4', 2, [2, 4]],
    ['#version,2\nk,v\na,1\n#checked, twice\nb,2', 'v', [1, 2]],
    ['#exported\nsize,n\n#10 screw,5\n#8 screw,6', 'n', [5, 6]],
    ['size;n\n#10 2 inch;5\n#8 3 inch;6', 'n', [5, 6]],
    ['#order,total\n#1001,10\n#1002,20', 'total', [10, 20]],
    ['#,name,price\n1,a,10\n2,b,20', '#', [1, 2]],
    ['#\tx\ty\n1\t2\n3\t4', 2, [2, 4]],
    ['a,b\n"1,234.5","2,500"', 'b', [2500]],
    ['My results\nx y\n1 2\n3 4', 'y', [2, 4]],
    ['My results\n1.5,2\n3.5,4', 2, [2, 4]],
    ['x,y\n1,5\n2,5', '2', [5, 5]],
    [',0,1\n0,5,6\n1,7,8', '1', [6, 8]],
    ['x,y\n,1\nNA,2', 'y', [1, 2]],
    ['v\n0.25D+03\nNaN\n-INF\n+Infinity\n-0\n.5\n5.', 1, [250, Number.NaN, -Infinity, Infinity, -0, 0.5, 5]],
    ['v\n9007199254740994\n1e22\n5e-324', 1, [2 ** 53 + 2, 1e22, 5e-324]],
    ['k;v\na;1.234\nb;2.000,5', 'v', [1234, 2000.5]],
    ['k;v\n0,5;1.234\n1,5;2', 'v', [1234, 2]],
    ['k,v\na,"1,234"\nb,"1,234,567"', 'v', [1234, 1234567]],
    ["k;v\na;1'234.5\nb;2\u202f000\nc;3 000", 'v', [1234.5, 2000, 3000]],
    ['k,v\na,1.234\nb,2.345', 'v', [1.234, 2.345]],
    ['op,ms\nmin,1\nmax,2\nsum,7', 'ms', [1, 2, 7]],
    ['V,v\n1,2', 'v', [2]],
    ['Who,Size,\nk,x,y\na,1,2', 'y', [2]],
    ['"len" "wt"\n"1" 10 1.5\n"2" 20 2.5', 2, [1.5, 2.5]],
    ['"1951" "1956"\n"Asia" 2876 4708\n"Africa" 89 1411', '1956', [4708, 1411]],
    ['My results\n7 2 3\n4 5 6', 2, [2, 5]],
    ['Report\n\nann;2\nbob;5', 2, [2, 5]],
    ['wt\nann\t2\nbob\t5', 'wt', [2, 5]],
    ['k,v\na,"$ (1,234.50)"\nb, $ -   \nc,-$3\nd,$-4\ne,(5)', 'v', [-1234.5, 0, -3, -4, -5]],
    ['k;v\na;R$ 1.234,50\nb;-R$ 3,00', 'v', [1234.5, -3]],
    ['k,v\na,"£1,234"\nb,"(£2,000)"', 'v', [1234, -2000]],
    ['v\n" $ 1,234 "\n$5', 'v', [1234, 5]],
    ['k,v\na,CHF 1.50\nb,CHF-8.25', 'v', [1.5, -8.25]],
    ['k;v\na;1,50 Ft\nb;-   8,25 Ft', 'v', [1.5, -8.25]],
    ['k,v\na,- $ 3\nb,( $ 8.25 )', 'v', [-3, -8.25]],
    [',0\n0,10\n1,25', '0', [10, 25]],
    ['mpg,cyl\nMazda,21,6\nFiat,32.4,4', 'cyl', [6, 4]],
    ['100,200,300', 1, [100, 200, 300]],
  ])('%j, column %j', (text, which, expected) => {
    expect(read(text, which)).toEqual(expected);
  });

  test('finds a name whose letters were saved in Windows-1252', () => {
    expect(read(Buffer.from('Größe;Höhe\n1;2\n', 'latin1'), 'Höhe')).toEqual([2]);
  });

  test('reads any doubles back, in any dialect', () => {
    const dialect = fc.record({
      values: fc.array(fc.double(), { minLength: 1 }),
      delimiter: fc.constantFrom(',', ';', '\t', '|', '   '),
      newline: fc.constantFrom('\n', '\r\n', '\r', '\n\n'),
      title: fc.constantFrom('', 'Results of run 7\n', '# note\n'),
      quote: fc.constantFrom('', '"'),
      commas: fc.boolean(),
    });
    fc.assert(
      fc.property(dialect, ({ values, delimiter, newline, title, quote, commas }) => {
        const mark = commas && (quote || delimiter !== ',') ? ',' : '.';
        const rows = values.map((value, i) => [String(i), value.toExponential().replace('.', mark)]);
        const lines = [['id', 'v'], ...rows].map((row) =>
          row.map((cell) => quote + cell + quote).join(delimiter),
        );
        expect(read(title + lines.join(newline), 'v')).toEqual(values.map((value) => value + 0));
      }),
      { numRuns: 500 },
    );
  });
});

describe('errors name the line, the value and the fix', () => {
  test.each<[string, string | number | undefined, RegExp]>([
    ['k;v\na;5\nb;1,234', 'v', /^ambiguous-file: line 3: "1,234".*1.234 or 1234; set decimal/],
    ['k;v\na;1.234', 'v', /^ambiguous-file: line 2: "1.234".*set decimal/],
    ['k,v\n"1,2",1.234', 'v', /^ambiguous-file: line 2: "1.234"/],
    ['k;v\na;1.5\nb;2,5', 'v', /^ambiguous-file: line 3: "2,5".*"1.5" on line 2/],
    ['1,5\n2,5', undefined, /^ambiguous-file: line 1: "1,5".*set decimal.*set delimiter/],
    ['v\n1,5\n2,5', undefined, /^ambiguous-file: line 2: "1,5"/],
    ['1\n2\n3\n4,5', undefined, /^ambiguous-file: line 4: "4,5"/],
    ['1 234\n2 345', 1, /^ambiguous-file: line 1: "1 234".*set delimiter/],
    ['k,v\n"a\nb",1\n\n# c\nd,\n', 'v', /^invalid-file: line 6: the empty cell.*set missing/],
    ['k,v\r\na,NA\r\nb,1', undefined, /^invalid-file: line 2: "NA".*set missing/],
    ['v\n1\n#N/A\n2', undefined, /^invalid-file: line 3: "#N\/A".*set missing/],
    ['v\n1\n""\n2', undefined, /^invalid-file: line 3: the empty cell/],
    ['1,2,,4', undefined, /^invalid-file: line 1: the empty cell/],
    ['a,b\n1,2\n3\n4\n5', 'a', /^invalid-file: line 3: "3" has 1 cell, but the header on line 1 has 2/],
    ['k,v\na,1,5\nb,2,5', 'v', /^invalid-file: line 2: "a,1,5" has 3 cells/],
    ['1,2\n3,4,5\n6,7,8', 1, /^invalid-file: line 1: "1,2" has 2 cells/],
    ['k,v\na,1\nb,2\nTotal,3', 'v', /^ambiguous-file: line 4: "3".*totals row/],
    ['k,v\na,1\nb,2\nSum of A,3\nc,9', 'v', /^ambiguous-file: line 4: "3".*totals row/],
    ['k,v\na,1\nSubtotal,1\nc,4', 'v', /^ambiguous-file: line 3: "1".*totals row/],
    ['k,v\nTotal,3\na,1\nb,2', 'v', /^ambiguous-file: line 2: "3".*totals row/],
    ['k,v\na,0.1\nb,0.2\n,0.3', 'v', /^ambiguous-file: line 4: "0.3".*totals row/],
    ['v\n1\n0x1F', undefined, /^invalid-file: line 3: "0x1F".*decimal digits/],
    ['k,v\na,5%\nb,6%', undefined, /^invalid-file: line 2: "5%"/],
    ['id,v\n1,$5\n2,$6', undefined, /^ambiguous-file: line 1: columns 1 \("id"\), 2 \("v"\).*set column/],
    ['Net weight\n5 kg\n600 g', undefined, /^ambiguous-file: line 2: "5 kg".*unit/],
    ['1O\n2\n3', undefined, /^ambiguous-file: line 1: "1O".*set header/],
    ['N/A\n2\n3', undefined, /^invalid-file: line 1: "N\/A"/],
    ['1.5,x\n2.5,3\n3.5,4', 1, /^ambiguous-file: line 1: "x".*set header/],
    ['v\noops\n2\n3', undefined, /^invalid-file: line 2: "oops"/],
    ['k,v\na,oops\nb,3', undefined, /^invalid-file: line 2: "oops"/],
    ['k,v\na,\nb,oops\nc,3', undefined, /^invalid-file: line 2: the empty cell/],
    ['k,v\na,1\n\nb,oops\nc,3', undefined, /^invalid-file: line 4: "oops"/],
    ['Body weight\n12kg\noops\n3', undefined, /^invalid-file: line 2: "12kg"/],
    ['a,\nb,2\nc,3', undefined, /^invalid-file: line 1: the empty cell/],
    ['k,2023,2024\na,1,2\nb,3,4', 2, /^ambiguous-file: line 1: .*set header/],
    ['k,v\na,1\n#b,2', 'v', /^ambiguous-file: line 3: "#b,2" could be a comment or a row/],
    ['size,n\n#10 screw,5\n#8 screw,6\n12,1\n', 'n', /^ambiguous-file: line 2: "#10 screw,5" could be a/],
    ['x,y\n1,2\n#5,6\n3,4', 'y', /^ambiguous-file: line 3: "#5,6" could be a comment or a row/],
    ['#1001;10\n1002;20', 2, /^ambiguous-file: line 1: "#1001;10" could be/],
    ['k,v\na,1\n#b,', 'v', /^ambiguous-file: line 3: "#b," could be/],
    ['k,v\na,1\n#b,oops', 'v', /^ambiguous-file: line 3: "#b,oops" could be/],
    ['order,total\n#1001,10\n#1002,20\n#1003,5%\n', 'total', /^invalid-file: line 4: "5%"/],
    ['order,total\n#1001,10\n#1002,20\n#1003,\n', 'total', /^invalid-file: line 4: the empty cell/],
    ['order,total\n#1001,10\n#1002,20\n#1003,NA\n', 'total', /^invalid-file: line 4: "NA"/],
    ['order,total\n#1001,10\n#1002,20\n#1003\n', 'total', /^invalid-file: line 4: "#1003" has 1 cell/],
    ['colour,n\n#red,oops\n#tan,20\n#sky,5', 'n', /^invalid-file: line 2: "oops"/],
    ['#1001,\n#1002,20\n#1003,5', 2, /^invalid-file: line 1: the empty cell/],
    ['Datum;Betrag\n01.02;1,500\n02.02;2,250\n', 'Betrag', /^ambiguous-file: line 2: "1,500".*set decimal/],
    ['Datum;Betrag\n01.02;1.500\n02.02;2.250\n', 'Betrag', /^ambiguous-file: line 2: "1.500".*set decimal/],
    ['section\tv\n1.1\t7\n1.2\t1,500', 'v', /^ambiguous-file: line 3: "1,500"/],
    ['tags\tv\n1,2\t1.500', 'v', /^ambiguous-file: line 2: "1.500"/],
    ['build;v\n1.200.300;1.500', 'v', /^ambiguous-file: line 2: "1.500"/],
    ['k,v\na,$5\nb,€6', 'v', /^invalid-file: line 3: "€6".* in €, but a row above is in \$/],
    ['k,v\na,($-5)', 'v', /^invalid-file: line 2: .*not a number/],
    ['k,v\na,$1.234', 'v', /^ambiguous-file: line 2: .*1.234 or 1234/],
    ['k,v\na,"R$ 5,799"', 'v', /^ambiguous-file: line 2: .*5.799 or 5799/],
    ['k;v\na;$1,234', 'v', /^ambiguous-file: line 2: .*1.234 or 1234/],
    ['k,v\na,Fr. 5.-\nb,Fr. 6.50', 'v', /^invalid-file: line 2: .*not a number/],
    ['k;v\na;Rp1,50\nb;Rp8,25', undefined, /^invalid-file: line 2: no column holds numbers/],
    ['k,v\na,1,234.50\nb,2,000.25', 'v', /^invalid-file: line 2: .*3 cells/],
    ['k,v\na,1.234,50\nb,12,25', 'v', /^invalid-file: line 2: .*3 cells/],
    ['k,v\na,1,50 EUR\nb,12,25 EUR', 'v', /^invalid-file: line 2: .*3 cells/],
    ['k,v\na,R$1,50\nb,R$ 12,25', 'v', /^invalid-file: line 2: .*3 cells/],
    ['v\n1 1.5\n2 4', 'v', /^invalid-argument: .*no header.*set header/],
    ['k,v\na,\ufffd5', 'v', /^invalid-file: line 2: .*save the file as UTF-8/],
    ['(1),(2)\n3,4\n5,6', 1, /^ambiguous-file: line 1: .*set header/],
    ['id,v\n1,1,5\nb,2,5', 'v', /^invalid-file: line 2: .*3 cells.*name that column/],
    ['"v"\n"a" 1\n"b" 2\n"Total" 3', 'v', /^ambiguous-file: line 4: "3".*totals row/],
    ['v\n1e999', 'v', /^lossy-conversion: line 2: "1e999"/],
    ['v\n1e-999', 'v', /^lossy-conversion: line 2: "1e-999"/],
    ['v\n9007199254740993', 'v', /^lossy-conversion: line 2: "9007199254740993".*9007199254740992/],
    ['v,v\n1,2', 'v', /^ambiguous-file: line 1: columns 1, 2 are each named "v"; set column/],
    ['a,b\n1,2', 'c', /^invalid-argument: line 1: .*"c"; set column to one of 1 \("a"\), 2 \("b"\)/],
    ['1\n2', 0, /^invalid-argument: .*from 1 to 1/],
    ['a,b\nx,y', undefined, /^invalid-file: line 2: no column holds numbers/],
    ['hello', undefined, /^invalid-file: line 1: no rows follow/],
    ['k,v\na,1\n"b,2\nc,3', 'v', /^invalid-file: line 3: a quote .* is never closed/],
    ['k,v\n"a,1\n"b",2', 'v', /^invalid-file: line 2: a quote/],
    ['1\n2\0', undefined, /^invalid-file: line 2: .*binary/],
    [' \n', undefined, /^invalid-file: the file is empty/],
    ['# nothing\n,,\n', undefined, /^invalid-file: the file has only comments/],
  ])('%j', (text, which, message) => {
    expect(failure(() => read(text, which))).toMatch(message);
  });

  test('any text gives values or a one-line TrefoilError', () => {
    const pieces = fc.constantFrom(...'1|25|234|,|;|.| |\t|\n|\n|"|#|# |a|NA|-|e|Total'.split('|'));
    fc.assert(
      fc.property(
        fc.array(pieces, { maxLength: 25 }),
        fc.option(fc.boolean(), { nil: undefined }),
        (parts, header) => {
          const message = failure(() => {
            const table = readTable(parts.join(''), { header });
            expect(table.column()).toHaveLength(table.rowCount);
            table.column(table.columnCount + 1000);
          });
          expect(message).not.toMatch(/undefined|line NaN/);
        },
      ),
      { numRuns: 3000 },
    );
  });
});

describe('options and notes', () => {
  test.each([
    ['v\n1\t1.5\n2\t4', /set header if that is R's header/],
    [',3,4\n6,1,8\n8,2,4\n9,1,1', /line 1 is data; set header/],
    ['k,v\na,"$1,234"', /took the comma in "\$1,234" on line 2 as grouping thousands/],
  ])('%j leaves a note', (text, note) => {
    const table = readTable(text);
    table.column(2);
    expect(table.notes.join()).toMatch(note);
  });

  test.each<[string, TableOptions, number, number[]]>([
    ['1,5\n2,5', { decimal: ',' }, 1, [1.5, 2.5]],
    ['1,5\n2,6', { delimiter: ',' }, 2, [5, 6]],
    ['1,5\n2,6', { decimal: '.' }, 2, [5, 6]],
    ['v\n1,5\n2,5', { header: true }, 1, [1.5, 2.5]],
    ['1,234\n2,345', { delimiter: ';', decimal: '.' }, 1, [1234, 2345]],
    ['k;v\na;1,234', { decimal: ',' }, 2, [1.234]],
    ['1\t2\n3\t4', { delimiter: 'tab' }, 2, [2, 4]],
    ['k,2023\na,1\nb,3', { header: true }, 2, [1, 3]],
    ['#,name,price\n1,a,10\n2,b,20\n', { header: true }, 3, [10, 20]],
    ['#id,name,price\n1,a,10\n2,b,20\n', { header: true }, 3, [10, 20]],
    ['# id name price\n1 a 10\n2 b 20\n', { header: true }, 3, [10, 20]],
    ['#,2023,2024\n1,5,10\n2,6,20\n', { header: true }, 3, [10, 20]],
    ['# sales by year\nk,2023,2024\na,5,10\nb,6,20\n', { header: true }, 3, [10, 20]],
    ['k,2023\na,1\nb,3', { header: false }, 2, [2023, 1, 3]],
  ])('%j with %j', (text, options, which, expected) => {
    expect(read(text, which, options)).toEqual(expected);
  });

  test('missing cells become NaN on request, but other text does not', () => {
    const table = readTable('a,b\n1,x\n,2\nNA,3');
    expect([...table.column('a', { missing: 'nan' })]).toEqual([1, Number.NaN, Number.NaN]);
    expect(table.notes).toEqual(['read 2 missing values as NaN, on lines 3, 4']);
    expect(failure(() => table.column('b', { missing: 'nan' }))).toMatch(/line 2: "x"/);
  });

  test('describes the table and what was set aside', () => {
    const table = readTable('Report;\n# draft\nk;v\na;1,5\n;\nb;2\n');
    table.column();
    table.column();
    expect(table).toMatchObject({ names: ['k', 'v'], rowCount: 2, columnCount: 2, delimiter: ';' });
    expect(table.notes).toEqual([
      'skipped the title on line 1: "Report;"',
      'took line 3 as the header: "k;v"',
      'skipped 1 comment on line 2',
      'skipped 1 empty row on line 5',
      'read column 2 ("v"), the only numeric one',
      'took commas as decimal marks, as "1,5" on line 4 shows',
    ]);
  });

  test.each([
    ['k;v\n0,5;1,500', /commas as decimal marks, as "0,5" on line 2/],
    ['k,v\n01.02,1.500', /point in "1.500" on line 2 as a decimal mark/],
  ])('says how it settled the mark in %j', (text, note) => {
    const table = readTable(text);
    expect([...table.column('v')]).toEqual([1.5]);
    expect(table.notes.join()).toMatch(note);
  });

  test.each(['0\n10.5\n20.0', '0,1\n5,6\n7,8'])("says that line 1 of %j may be pandas' header", (text) => {
    expect(readTable(text, { delimiter: ',' }).notes.join()).toMatch(
      /line 1 is data; set header if .*pandas/,
    );
    expect(readTable(text, { delimiter: ',', header: false }).notes).toEqual([]);
  });

  test.each([
    ['v\n-9007199254740993\n"1,000,000"', {}, BigInt64Array.of(-(2n ** 53n) - 1n, 1_000_000n)],
    ['v\n18446744073709551615\n0', {}, BigUint64Array.of(2n ** 64n - 1n, 0n)],
    ['v\n9007199254740991\n2', {}, Float64Array.of(2 ** 53 - 1, 2)],
    ['v\n1e19\n2', {}, Float64Array.of(1e19, 2)],
    ['v\n1\n2', { dtype: 'int64' }, BigInt64Array.of(1n, 2n)],
  ])('an exact column of %j keeps every digit', (text, options, values) => {
    expect(readTable(text).exactColumn('v', options)).toEqual({ values, lines: Float64Array.of(2, 3) });
  });

  test.each([
    ['v\n9007199254740993\n0.5', {}],
    ['v\n18446744073709551615\n-1', {}],
    ['v\n18446744073709551617', {}],
    ['v\n-1', { dtype: 'uint64' }],
  ])('no type holds %j', (text, options) => {
    expect(failure(() => readTable(text).exactColumn('v', options))).toMatch(/^lossy-conversion: line 2/);
  });

  test('checks rows far below the sample that set the form', () => {
    const values = Array.from({ length: 50_000 }, (_, i) => i);
    const rows = `${values.join('\n')}\n`;
    expect(read(rows).join()).toBe(values.join());
    expect(failure(() => read(`${rows}1,5`))).toMatch(/line 50001: "1,5".*set decimal/);
  });

  test.each([{ delimiter: '' }, { delimiter: '"' }, { decimal: ';' }, { header: 'yes' }, { Header: true }])(
    'refuses %j',
    (options) => {
      expect(failure(() => readTable(CLEAN, options as TableOptions))).toMatch(/^invalid-argument/);
    },
  );
});
