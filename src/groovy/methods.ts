import { arithmetic, compare, floor, parseWhole, toInt, toLong } from './numbers';
import { fail, LIMITS, overLimit, undecided } from './outcome';
import { bounded, hashCode, is, isWhole, itemsOf, toText, trim, typeName, type Value, type Whole } from './values';

function abs(value: Whole): Value {
  return value < 0 ? arithmetic('-', 0, value) : value;
}

function floorMod(dividend: Whole, divisor: Whole): Value {
  const modulus = BigInt(divisor);
  const result = ((arithmetic('%', BigInt(dividend), modulus) as bigint) + modulus) % modulus;
  return typeof divisor === 'number' ? Number(result) : result;
}

/** `Math.min` for a sign of -1 and `Math.max` for 1. The result is a `long` if either is. */
function extreme(sign: number, a: Whole, b: Whole): Value {
  const chosen = compare(a, b) * sign > 0 ? a : b;
  return typeof a === typeof b ? chosen : BigInt(chosen);
}

function substring(text: string, start: number, end = text.length): string {
  if (start < 0 || start > end || end > text.length) fail(`"${text}" has no characters from ${start} to ${end}`);
  return text.slice(start, end);
}

function padding(text: string, width: number, fill = ' '): string {
  if (width > LIMITS.string) overLimit(LIMITS.string, 'characters in one string');
  return fill === '' ? undecided('empty padding') : ''.padEnd(width - text.length, fill);
}

/** Case is mapped by the JVM's locale, which agrees with JavaScript on ASCII. */
function ascii(text: string): string {
  return /[^\0-\x7f]/.test(text) ? undecided('changing the case of this text') : text;
}

function format(pattern: string, value: Whole): string {
  const [, before, width, after] = /^([^%]*)%(?:0([1-9]\d?))?d([^%]*)$/.exec(pattern) ?? undecided(`"${pattern}"`);
  const sign = value < 0 ? '-' : '';
  const digits = String(value).slice(sign.length);
  return `${before}${sign}${digits.padStart(Number(width ?? 0) - sign.length, '0')}${after}`;
}

function replace(text: string, from: string, to: string): string {
  return from === '' ? undecided('replacing nothing') : text.split(from).join(to);
}

/** An item by index, counted from the end if that is negative. */
function itemAt(items: Value[], index: number): Value {
  if (index < -items.length) fail(`a list of ${items.length} has no item ${index}`);
  return items.at(index) ?? null;
}

function charactersAt(text: string, range: Value): string {
  if (!is(range, 'range') || range.exclusive || typeof range.from !== 'number' || typeof range.to !== 'number') {
    return undecided('this index');
  }
  const [from, to] = [range.from, range.to].map((index) => (index < 0 ? index + text.length : index));
  if (from < 0 || to < 0) fail(`"${text}" has no characters from ${range.from} to ${range.to}`);
  return from > to ? undecided('a backward index') : substring(text, from, to + 1);
}

function characterAt(text: string, index: number): string {
  return text.at(index) ?? fail(`"${text}" has no character ${index}`);
}

function stepped(items: Value[], step: number): Value[] {
  return step > 0 ? items.filter((_, index) => index % step === 0) : undecided('this step');
}

/**
 * The methods, each with the types of its receiver and arguments: `i` int, `l` long, `d` decimal or double, `s` string,
 * `g` interpolated string, `a` list and `r` range. A call that matches none is undecided.
 */
const METHODS: [names: string, types: RegExp, run: (...operands: never[]) => Value][] = [
  ['toString|String.valueOf|as String', /^[ildsg]$/, toText],
  ['Integer.toString', /^i$/, toText],
  ['Long.toString', /^[il]$/, toText],
  ['hashCode', /^[ils]$/, hashCode],
  ['abs|Math.abs', /^[il]$/, abs],
  ['intdiv', /^[ils][il]$/, (a, b) => arithmetic('intdiv', a, b)],
  ['mod', /^[il][il]$/, (a, b) => arithmetic('%', a, b)],
  ['Math.floorMod', /^[il][il]$/, floorMod],
  ['Math.min', /^[il][il]$/, (a, b) => extreme(-1, a, b)],
  ['Math.max', /^[il][il]$/, (a, b) => extreme(1, a, b)],
  ['Math.floor', /^[ild]$/, floor],
  ['intValue|toInteger|(int)|as int', /^[ild]$/, toInt],
  ['longValue|toLong|(long)|as long', /^[ild]$/, toLong],
  ['Integer.valueOf', /^i$/, toInt],
  ['Long.valueOf', /^[il]$/, toLong],
  ['toInteger|as int', /^s$/, (text) => parseWhole(trim(text), 32)],
  ['toLong|as long', /^s$/, (text) => parseWhole(trim(text), 64)],
  ['Integer.parseInt|Integer.valueOf', /^[sg]$/, (text) => parseWhole(toText(text), 32)],
  ['Long.parseLong|Long.valueOf', /^[sg]$/, (text) => parseWhole(toText(text), 64)],
  ['String.format', /^s[il]$/, format],
  ['length|size', /^[sg]$/, (text) => toText(text).length],
  ['substring', /^sii?$/, substring],
  ['take', /^si$/, (text: string, count: number) => text.slice(0, Math.max(count, 0))],
  ['takeRight', /^si$/, (text: string, count: number) => (count > 0 ? text.slice(-count) : '')],
  ['padLeft', /^[sg]is?$/, (text, width, fill) => padding(toText(text), width, fill) + toText(text)],
  ['padRight', /^[sg]is?$/, (text, width, fill) => toText(text) + padding(toText(text), width, fill)],
  ['toLowerCase', /^s$/, (text) => ascii(text).toLowerCase()],
  ['toUpperCase', /^s$/, (text) => ascii(text).toUpperCase()],
  ['trim', /^s$/, trim],
  ['replace', /^sss$/, replace],
  ['equals', /^ss$/, (a, b) => a === b],
  ['startsWith', /^ss$/, (text: string, part) => text.startsWith(part)],
  ['endsWith', /^ss$/, (text: string, part) => text.endsWith(part)],
  ['contains', /^ss$/, (text: string, part) => text.includes(part)],
  ['[]', /^si$/, characterAt],
  ['[]', /^sr$/, charactersAt],
  ['[]', /^a[il]$/, (items, index) => itemAt(items, toInt(index))],
  ['toList', /^[ar]$/, (items) => itemsOf(items)!],
  ['step', /^ri$/, (range, step) => stepped(itemsOf(range)!, step)],
];

const OVERLOADS = new Map<string, typeof METHODS>();
for (const method of METHODS) {
  for (const name of method[0].split('|')) OVERLOADS.set(name, [...(OVERLOADS.get(name) ?? []), method]);
}

/** Methods that certainly fail on a number. */
const TEXT_ONLY = new Set(
  'substring length toLowerCase toUpperCase padLeft padRight trim Integer.parseInt Long.parseLong'.split(' '),
);

const BOXED_LETTERS = { decimal: 'd', double: 'd', gstring: 'g', range: 'r' };

function typeLetter(value: Value): string {
  if (typeof value === 'number') return 'i';
  if (typeof value === 'bigint') return 'l';
  if (typeof value === 'string') return 's';
  if (value === null || typeof value === 'boolean') return '?';
  return Array.isArray(value) ? 'a' : BOXED_LETTERS[value.type];
}

/** Calls a method, a cast or an index. `operands` starts with the receiver, if there is one. */
export function callMethod(name: string, operands: Value[]): Value {
  let types = '';
  for (const operand of operands) types += typeLetter(operand);
  const method = OVERLOADS.get(name)?.find((overload) => overload[1].test(types));
  if (method) {
    const result = method[2](...(operands as never[]));
    return typeof result === 'string' ? bounded(result) : result;
  }
  if (TEXT_ONLY.has(name) && isWhole(operands[0])) fail(`${name} needs text, and gets a number`);
  if (operands[0] === null && (TEXT_ONLY.has(name) || name === 'intdiv' || name === 'hashCode')) {
    fail(`it calls ${name} on null`);
  }
  return undecided(`${name.slice(0, 40)} on ${operands.slice(0, 3).map(typeName).join(' and ') || 'nothing'}`);
}
