import { expand, splitLanguage } from '../../groovy/inline';
import { attempt, fail, LIMITS, type Outcome, overLimit, undecided } from '../../groovy/outcome';
import { describeSpan, type Release } from '../../releases/release';
import { routes, ROUTING_BEHAVIOURS } from '../../releases/routing';
import { datePattern, dateStep, formatDate, Grain, grainOf, parseDate } from './date-pattern';

/** `P=ds_0.orders_;SP=yyyyMM;DIA=1;DIU=Months;DL=202501;DU=202512` */
function expandInterval(text: string): string[] {
  const settings = new Map(text.split(';').map((pair) => pair.split('=') as [string, string]));
  if (settings.has('C')) undecided('another calendar');
  const setting = (key: string): string => settings.get(key) || fail(`it has no ${key}`);
  const [prefix, pattern] = [setting('P'), datePattern(setting('SP'))];
  if (prefix.length > LIMITS.string) overLimit(LIMITS.string, 'characters in one string');
  const [lower, upper] = [parseDate(pattern, setting('DL')), parseDate(pattern, setting('DU'))];
  const unit = setting('DIU');
  if (!/^[A-Z][a-z]/.test(unit)) fail(`DIU is "${unit}", and must be written like "Months"`);
  const step = /^[1-9]\d{0,5}$/.test(setting('DIA')) ? dateStep(Number(setting('DIA')), unit) : undefined;
  if (!step || lower > upper || (step.grain <= Grain.MONTH && lower.getUTCDate() > 28)) return undecided('this step');
  if (step.grain > grainOf(pattern)) fail(`SP has no ${unit.toLowerCase()} to step by`);
  if (step.after(lower, LIMITS.names) <= upper) overLimit(LIMITS.names, 'names');
  const names: string[] = [];
  for (let date = lower; date <= upper; date = step.after(lower, names.length)) {
    names.push(prefix + formatDate(pattern, date));
  }
  return names;
}

/** An error if the expression starts with a prefix such as `<LITERAL>` that the release reads as part of a name. */
export function missingLanguage(expression: string, release: Release): Outcome<never> | undefined {
  const [language] = splitLanguage(expression);
  const behaviour = language === 'INTERVAL' ? 'intervalLanguage' : 'languagePrefixes';
  if (language === undefined || routes(release, behaviour)) return undefined;
  const releases = describeSpan(ROUTING_BEHAVIOURS[behaviour]);
  return { kind: 'error', reason: `${release} has no such prefix, which needs ${releases}` };
}

/** The names that `actualDataNodes` or `actualDataSources` stands for. */
export function expandNames(expression: string, release: Release): Outcome<string[]> {
  const [language, text] = splitLanguage(expression);
  return (
    missingLanguage(expression, release) ??
    (language === 'INTERVAL' ? attempt(() => expandInterval(text)) : expand(expression))
  );
}

/** The data sources of a table, or its physical tables. */
export class NameSet {
  private readonly byEnding = new Map<number, Map<string, string[]>>();

  /** @param names Each with its number, in the order of declaration. */
  constructor(public readonly names: ReadonlyMap<string, number>) {}

  /** The names that an algorithm's answer selects, in the order of their declaration. */
  public matching(answer: string, by: 'name' | 'ending'): readonly string[] {
    if (by === 'name') return this.names.has(answer) ? [answer] : [];
    let index = this.byEnding.get(answer.length);
    if (!index) {
      this.byEnding.set(answer.length, (index = new Map()));
      for (const name of this.names.keys()) {
        const ending = name.slice(Math.max(0, name.length - answer.length));
        if (!index.get(ending)?.push(name)) index.set(ending, [name]);
      }
    }
    return index.get(answer) ?? [];
  }
}

const MOST_LISTED = 6;
const LONGEST_QUOTE = 120;

/** Names as a message lists them: all of a few, or the first and the last of many. */
export function listed(names: Iterable<string>): string {
  const all = [...names];
  if (all.length <= MOST_LISTED) return all.join(', ');
  return `${all.slice(0, 3).join(', ')}, ... ${all.at(-1)}; ${all.length.toLocaleString('en')} in all`;
}

/** An expression as a message quotes it. */
export function quoted(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text}"`;
}
