// Random programs on integers, whose results WGSL fixes to the bit.
import { createRandom } from '../dist/run/order.js';

const PRELUDE = `
struct Inner { a: vec3u, b: i32 }
struct Record { n: u32, inner: array<Inner, 5>, m: vec2i }
@group(0) @binding(0) var<storage> inputs: array<u32>;
@group(0) @binding(1) var<storage, read_write> records: array<Record>;
var<private> trace: u32 = 7u;
var<workgroup> shared_records: array<Record, 8>;
fn note(x: u32) -> u32 { trace = trace * 31u + x; return trace; }
fn swap(a: ptr<function, u32>, b: ptr<function, u32>) { let t = *a; *a = *b; *b = t; }
fn bump(p: ptr<function, Record>, i: u32) -> Inner { p.inner[i % 5u].b += 3; return (*p).inner[(i + 1u) % 5u]; }
fn turned(r: Record) -> Record { var own = r; own.m = r.m.yx; return own; }`;

export const RECORD_WORDS = 28;

export function randomProgram(seed) {
  const random = createRandom(seed);
  const pick = (...choices) => choices[random(choices.length)]();
  const any = (words) => words.split(' ')[random(words.split(' ').length)];
  let names = 0;

  // Every leaf is known only at run time, so that no constant overflows.
  const u = (d) =>
    d <= 0
      ? any('x y z v.x v[y%3u] r.n list[x%4u] r.inner[z%5u].a.y trace records[id].n shared_records[id].n')
      : pick(
          () => `(${u(d - 1)} ${any('+ - * / % & | ^ << >>')} ${u(d - 1)})`,
          () => `(${u(d - 1)} ${any('+ * / % & ^ >>')} ${1 + random(31)})`,
          () => `${any('min max')}(${u(d - 1)}, ${u(d - 1)})`,
          () => `select(${u(d - 1)}, ${u(d - 1)}, ${b(d - 1)})`,
          () =>
            `u32(${pick(
              () => i(d - 1),
              () => b(d - 1),
            )})`,
          () => `note(${u(d - 1)})`,
          () => `(${chain()})`,
          () => `dot(${vector(d - 1)}, ${vector(d - 1)})`,
          () => `${vector(d - 1)}[${u(0)} % 3u]`,
          () => `array(3u, 1, 4, 1, 5)[${u(d - 1)} % 5u]`,
          () => u(0),
        );
  // With no parentheses, so that precedence decides.
  const joined = (part, signs, most) =>
    Array.from({ length: random(most) }).reduce((left) => `${left} ${any(signs)} ${part()}`, part());
  const chain = () => joined(() => u(0), '+ - * / %', 4);
  const i = (d) =>
    d <= 0
      ? any('s r.m.y r.inner[x%5u].b')
      : pick(
          () => `(${i(d - 1)} ${any('+ - * / & | ^')} ${i(d - 1)})`,
          () => `(${i(d - 1)} >> ${u(d - 1)})`,
          () => `${any('abs - ~ sign')}(${i(d - 1)})`,
          () => `i32(${u(d - 1)})`,
          () => `bump(&r, ${u(0)}).b`,
        );
  const b = (d) =>
    pick(
      () => `(${u(d)} % 4u ${any('< <= == != > >=')} ${u(d)} % 4u)`,
      () => `(${i(d)} ${any('< >=')} ${i(d)})`,
      () => `(u32(${u(0)} < ${u(0)}) ${any('> >=')} ${u(0)} % 2u)`,
      () => `(${joined(() => `${chain()} ${any('< <= != >=')} ${chain()}`, any('&& ||'), 3)})`,
      () => (d > 0 ? `(${b(d - 1)} ${any('&& || & | !=')} !${b(d - 1)})` : `any(v > vec3(x))`),
    );
  const vector = (d) =>
    d <= 0
      ? any('v v.zxy r.inner[y%5u].a vec3(x) vec3(v.yz,z)')
      : pick(
          () => `(${vector(d - 1)} ${any('+ - * ^ %')} ${vector(d - 1)})`,
          () => `(${vector(d - 1)} * ${u(d - 1)})`,
          () => `vec3(${u(d - 1)}, ${u(d - 1)}, 9)`,
          () => `select(${vector(d - 1)}, v, ${vector(d - 1)} < v)`,
        );

  const block = (d, jumps) =>
    `{ ${Array.from({ length: 1 + random(3) }, () => statement(d - 1, jumps)).join('\n')} }`;
  const simple = () =>
    pick(
      () =>
        `${any('x y z v.y v[x%3u] r.n list[y%4u] records[id].n shared_records[id].n')} ${any('= += ^= *= |=')} ${u(2)};`,
      () => `${any('s r.m.x r.inner[z%5u].b')} ${any('= -=')} ${i(2)};`,
      () => `${any('v r.inner[x%5u].a')} = ${vector(2)};`,
      () => `{ let x = ${u(1)}; let p = &list[x % 4u]; y++; *p += x; }`,
      () => `{ var y: u32 = 0; y += ${u(1)}; z -= y; }`,
      () =>
        any(
          'swap(&x,&z); r=turned(r); records[id]=r; shared_records[id]=turned(records[id]); r.inner=shared_records[id].inner; _=note(y);',
        ),
    );
  function statement(d, jumps) {
    if (d <= 0)
      return jumps.length > 0 && random(3) === 0
        ? `if ${b(1)} { ${jumps[random(jumps.length)]}; }`
        : simple();
    const [n, inLoop] = [`n${names++}`, ['break', 'continue']];
    return pick(
      simple,
      () => `if ${b(2)} ${block(d, jumps)} else if ${b(1)} ${block(d, jumps)} else ${block(d, jumps)}`,
      () => `for (var ${n} = 0u; ${n} < (${u(0)} & 3u); ${n}++) ${block(d, inLoop)}`,
      () => `var ${n} = 0; while (${n} < 3 && ${b(1)}) { ${n}++; ${block(d, inLoop)} }`,
      () =>
        `var ${n} = 0; loop { let t = ${u(1)}; ${block(d, inLoop)} continuing { ${n}++; x ^= t; break if ${n} > 2 || ${b(0)}; } }`,
      () =>
        `switch ${u(1)} % 5u { case 0, 3: ${block(d, [...jumps, 'break'])} case default, 4 ${block(d, jumps)} case 1u ${block(d, jumps)} }`,
    );
  }
  return `${PRELUDE}
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) id: u32) {
  var x = inputs[id]; var y = inputs[id + 8u]; var z = inputs[id + 16u]; var s = i32(x ^ y);
  var v = vec3(x, y, z); var list = array(x, y, z, id); var r = Record();
  ${Array.from({ length: 5 }, () => statement(2, [])).join('\n')}
  r.n ^= dot(vec4(x, y, z, trace), vec4(3, 5, 7, 11)) + list[0] + 3 * list[1] + 5 * list[2] + 7 * list[3] + records[id].n + shared_records[id].n;
  r.m += vec2(s, i32(dot(v, vec3(1, 9, 81))));
  records[id] = r;
}`;
}
