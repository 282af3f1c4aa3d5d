import { callMethod } from './methods';
import { arithmetic, compare } from './numbers';
import { fail, LIMITS, overLimit, undecided } from './outcome';
import type { Call, Expression, Template } from './syntax';
import { bounded, is, isTrue, isWhole, itemsOf, toText, typeName, type Value } from './values';

/** A variable's value, or nothing if there is no such variable. */
export type Scope = (name: string) => Value | undefined;

const ORDERINGS = new Map<string, (sign: number) => boolean>([
  ['<', (sign) => sign < 0],
  ['<=', (sign) => sign <= 0],
  ['>', (sign) => sign > 0],
  ['>=', (sign) => sign >= 0],
]);

/** Characters of a computed string that cost one step, so that the step limit bounds memory too. */
const CHARACTERS_PER_STEP = 4;

function equal(left: Value, right: Value): boolean {
  return left === null || right === null ? left === right : compare(left, right) === 0;
}

function range(from: Value, to: Value, exclusive: boolean): Value {
  if ((isWhole(from) || typeof from === 'string') && (isWhole(to) || typeof to === 'string')) {
    return { type: 'range', from, to, exclusive };
  }
  return undecided(`a range from ${typeName(from)} to ${typeName(to)}`);
}

/** Walks the tree. Nothing that the user wrote is ever run as JavaScript. */
export class Evaluation {
  public steps = 0;

  /** @param decimalRemainders Whether the Groovy is new enough to have `%` on a decimal. */
  constructor(private readonly decimalRemainders = true) {}

  public value(expression: Expression, scope: Scope): Value {
    const result = this.compute(expression, scope);
    const text = is(result, 'gstring') ? result.text : result;
    this.spend(typeof text === 'string' ? 1 + text.length / CHARACTERS_PER_STEP : 1);
    return result;
  }

  public text({ texts, slots }: Template, scope: Scope): string {
    let text = texts[0];
    for (let index = 0; index < slots.length; index++) {
      text = bounded(text + toText(this.value(slots[index], scope)) + texts[index + 1]);
    }
    return text;
  }

  /** The items of a list or a range, paid for. */
  public items(value: Value): Value[] | undefined {
    const items = itemsOf(value);
    if (items) this.spend(items.length);
    return items;
  }

  private spend(steps: number): void {
    if ((this.steps += steps) > LIMITS.steps) overLimit(LIMITS.steps, 'steps to evaluate');
  }

  private compute(expression: Expression, scope: Scope): Value {
    switch (expression.kind) {
      case 'literal':
        return expression.value;
      case 'variable': {
        const value = scope(expression.name);
        if (value !== undefined) return value;
        return /^[A-Z][a-z]/.test(expression.name)
          ? undecided(`"${expression.name}"`)
          : fail(`"${expression.name}" is not defined, and text needs quotes`);
      }
      case 'template':
        return { type: 'gstring', text: this.text(expression, scope) };
      case 'list':
        return expression.operands.map((item) => this.value(item, scope));
      case 'call':
        return this.call(expression, scope);
      case 'operator':
        return this.operate(expression.name, expression.operands, scope);
    }
  }

  private call({ name, operands, closure }: Call, scope: Scope): Value {
    const values = operands.map((operand) => this.value(operand, scope));
    if (!closure) {
      // A method on a range lists it first.
      if (is(values[0] ?? null, 'range')) this.items(values[0]);
      return callMethod(name, values);
    }
    const items = values.length === 1 ? this.items(values[0]) : undefined;
    const apply = (item: Value): Value =>
      this.value(closure.body, (variable) => (variable === closure.parameter ? item : scope(variable)));
    if (items && name === 'collect') return items.map(apply);
    if (items && name === 'findAll') return items.filter((item) => isTrue(apply(item)));
    return undecided(`${name.slice(0, 40)} with this closure`);
  }

  private operate(name: string, operands: readonly Expression[], scope: Scope): Value {
    const left = this.value(operands[0], scope);
    switch (name) {
      case '?':
        return this.value(operands[isTrue(left) ? 1 : 2], scope);
      case '?:':
        return isTrue(left) ? left : this.value(operands[1], scope);
      case '&&':
        return isTrue(left) && isTrue(this.value(operands[1], scope));
      case '||':
        return isTrue(left) || isTrue(this.value(operands[1], scope));
      case '!':
        return !isTrue(left);
      case 'neg':
        return arithmetic('-', 0, left);
      case '~':
        return isWhole(left) ? arithmetic('^', left, -1) : undecided('a regular expression');
      default:
        return operands.length === 1
          ? callMethod(name, [left])
          : this.combine(name, left, this.value(operands[1], scope));
    }
  }

  private combine(name: string, left: Value, right: Value): Value {
    if (name === '%' && !this.decimalRemainders && is(left, 'decimal')) fail('"/" gives a decimal, which has no "%"');
    switch (name) {
      case '==':
      case '!=':
        return equal(left, right) === (name === '==');
      case '..':
      case '..<':
        return range(left, right, name === '..<');
      case '[]':
        return callMethod(name, [left, right]);
      case '+':
        return this.plus(left, right);
      default:
        return ORDERINGS.get(name)?.(compare(left, right)) ?? arithmetic(name, left, right);
    }
  }

  private plus(left: Value, right: Value): Value {
    if (typeof left === 'string' || (isWhole(left) && typeof right === 'string')) {
      return bounded(toText(left) + toText(right));
    }
    const items = this.items(left);
    if (!items) return arithmetic('+', left, right);
    const joined = items.concat(this.items(right) ?? [right]);
    return joined.length > LIMITS.names ? overLimit(LIMITS.names, 'items') : joined;
  }
}
