import { fail, undecided } from './outcome';
import { type Decimal, is, isWhole, typeName, type Value, type Whole } from './values';

const nonZero = <T extends Whole>(divisor: T): T => (Number(divisor) === 0 ? fail('it divides by zero') : divisor);

/** Each operator for two `int`s, and for `long`s. The caller wraps the result to 32 or 64 bits. */
const WHOLE = new Map<string, [(a: number, b: number) => number, (a: bigint, b: bigint) => bigint]>([
  ['+', [(a, b) => a + b, (a, b) => a + b]],
  ['-', [(a, b) => a - b, (a, b) => a - b]],
  ['*', [Math.imul, (a, b) => a * b]],
  ['%', [(a, b) => a % nonZero(b), (a, b) => a % nonZero(b)]],
  ['intdiv', [(a, b) => a / nonZero(b), (a, b) => a / nonZero(b)]],
  ['&', [(a, b) => a & b, (a, b) => a & b]],
  ['|', [(a, b) => a | b, (a, b) => a | b]],
  ['^', [(a, b) => a ^ b, (a, b) => a ^ b]],
  ['<<', [(a, b) => a << b, (a, b) => a << (b & 63n)]],
  ['>>', [(a, b) => a >> b, (a, b) => a >> (b & 63n)]],
  ['>>>', [(a, b) => a >>> b, (a, b) => BigInt.asUintN(64, a) >> (b & 63n)]],
]);

const SHIFTS = new Set(['<<', '>>', '>>>']);

/** The digits that Groovy adds to a quotient that does not end. */
const EXTRA_DIGITS = 10;

export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);
const digitCount = (value: bigint): number => String(magnitude(value)).length;
const tenTo = (power: number): bigint => 10n ** BigInt(power);

export function gcd(a: bigint, b: bigint): bigint {
  return b === 0n ? magnitude(a) : gcd(b, a % b);
}

export function lcm(a: bigint, b: bigint): bigint {
  return (a / gcd(a, b)) * b;
}

function roundHalfUp(dividend: bigint, divisor: bigint): bigint {
  const rounded = (2n * magnitude(dividend) + magnitude(divisor)) / (2n * magnitude(divisor));
  return dividend < 0n === divisor < 0n ? rounded : -rounded;
}

function divide(dividend: bigint, divisor: bigint): Decimal {
  let rest = magnitude(nonZero(divisor)) / gcd(dividend, divisor);
  let scale = 0;
  for (; gcd(rest, 10n) > 1n; scale++) rest /= gcd(rest, 10n);
  if (rest === 1n) return { type: 'decimal', unscaled: (dividend * tenTo(scale)) / divisor, scale };

  // Groovy rounds twice: to a number of significant digits, and then to a number of places.
  const precision = Math.max(digitCount(dividend), digitCount(divisor)) + EXTRA_DIGITS;
  const ample = 2 * precision;
  const places = precision - (digitCount((dividend * tenTo(ample)) / divisor) - ample);
  const precise = roundHalfUp(dividend * tenTo(places), divisor);
  return { type: 'decimal', unscaled: roundHalfUp(precise, tenTo(places - EXTRA_DIGITS)), scale: EXTRA_DIGITS };
}

function decimalArithmetic(name: string, { unscaled, scale }: Decimal, right: Whole): Value {
  const aligned = BigInt(right) * tenTo(scale);
  if (name === '+') return { type: 'decimal', unscaled: unscaled + aligned, scale };
  if (name === '-') return { type: 'decimal', unscaled: unscaled - aligned, scale };
  if (name === '%') return { type: 'decimal', unscaled: unscaled % nonZero(aligned), scale };
  return undecided(`"${name}" on a decimal`);
}

/** A binary operator, or `intdiv`, with Java's types and overflow. */
export function arithmetic(name: string, left: Value, right: Value): Value {
  if (isWhole(left) && isWhole(right)) {
    if (name === '/') return divide(BigInt(left), BigInt(right));
    const [onInts, onLongs] = WHOLE.get(name)!;
    if (typeof left === 'number' && typeof right === 'number') return onInts(left, right) | 0;
    // A shift has the type of its left side alone.
    if (typeof left === 'number' && SHIFTS.has(name)) return onInts(left, Number(BigInt(right) & 31n)) | 0;
    return BigInt.asIntN(64, onLongs(BigInt(left), BigInt(right)));
  }
  if (is(left, 'decimal') && isWhole(right)) return decimalArithmetic(name, left, right);
  const what = `"${name}" on ${typeName(left)} and ${typeName(right)}`;
  const textAsNumber = typeof left === 'string' && isWhole(right) && ['%', '/', '&', '>>', 'intdiv'].includes(name);
  return (left === null && isWhole(right)) || textAsNumber ? fail(`there is no ${what}`) : undecided(what);
}

/** The whole part of a number, which a cast keeps the low bits of. */
function wholePart(value: Value): bigint {
  if (isWhole(value)) return BigInt(value);
  if (is(value, 'decimal')) return value.unscaled / tenTo(value.scale);
  // A cast of a larger double saturates.
  if (is(value, 'double') && magnitude(value.value) < 2n ** 31n) return value.value;
  return undecided(`${typeName(value)} as a whole number`);
}

export const toInt = (value: Value): number => Number(BigInt.asIntN(32, wholePart(value)));
export const toLong = (value: Value): bigint => BigInt.asIntN(64, wholePart(value));

/** `Integer.parseInt` or `Long.parseLong`. */
export function parseWhole(text: string, bits: 32 | 64): Whole {
  if (/[^\0-\x7f]/.test(text)) undecided('a number in other digits than 0 to 9');
  const value = /^[+-]?\d+$/.test(text) ? BigInt(text) : undefined;
  if (value === undefined || BigInt.asIntN(bits, value) !== value) fail(`"${text}" is not a ${bits}-bit number`);
  return bits === 32 ? Number(value) : value;
}

export function floor(value: Value): Value {
  const whole = wholePart(value);
  const exact = isWhole(value) || (is(value, 'decimal') && value.scale <= EXTRA_DIGITS);
  // Past this, the conversion to a double can round up to the next whole number.
  if (!exact || magnitude(whole) > 100_000n) undecided('Math.floor of this number');
  const below = is(value, 'decimal') && value.unscaled < whole * tenTo(value.scale);
  return { type: 'double', value: below ? whole - 1n : whole };
}

/** Negative, zero or positive, for two numbers or two strings. */
export function compare(left: Value, right: Value): number {
  if (is(left, 'decimal') && isWhole(right)) return compare(left.unscaled, BigInt(right) * tenTo(left.scale));
  if ((isWhole(left) && isWhole(right)) || (typeof left === 'string' && typeof right === 'string')) {
    return Number(left > right) - Number(left < right);
  }
  return undecided(`comparing ${typeName(left)} with ${typeName(right)}`);
}
