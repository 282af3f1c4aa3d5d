import fc from 'fast-check';

const number = fc.constantFrom(...'0 1 2 3 4 7 10 16 31 33 100 1024 0xFF 010 4L 2147483647 3000000000'.split(' '));
const small = fc.constantFrom('0', '1', '2', '3', '-1', '-2', '5');
const OPERATORS = '+ - * / % % % & | ^ << >> >>>'.split(' ');

/** Fills each `_` of a shape that is picked at random. */
function shaped(shapes: string[], ...parts: fc.Arbitrary<string>[]) {
  return fc
    .tuple(fc.constantFrom(...shapes), ...parts)
    .map(([shape, ...values]) => shape.replace(/_(?![A-Z])/g, () => values.shift()!));
}

const depth = { maxDepth: 3, depthIdentifier: 'expression' };
const { whole, text } = fc.letrec<{ whole: string; text: string }>((tie) => ({
  whole: fc.oneof(
    depth,
    fc.oneof(number, fc.constantFrom('id', 'id', 'Integer.MAX_VALUE', 'Long.MIN_VALUE')),
    shaped(['_ _ _', '(_ _ _)'], tie('whole'), fc.constantFrom(...OPERATORS), tie('whole')),
    shaped(
      ['(_).intdiv(_)', '(_).mod(_)', 'Math.floorMod(_, _)', 'Math.max(_, _)', '(_ ?: _)', '(_ < _ ? 1 : 2)'],
      tie('whole'),
      tie('whole'),
    ),
    shaped(
      ['-_', '~_', 'Math.abs(_)', '(_).hashCode()', '(int) _', '(_ as long)', '(_).intValue()', 'Math.floor(_)'],
      tie('whole'),
    ),
    shaped(['_.hashCode()', '_.length()', '_.toInteger()', 'Long.parseLong(_)', "(_ == 'a' ? 1 : 0)"], tie('text')),
  ),
  text: fc.oneof(
    depth,
    fc.constantFrom('id', 'id.toString()', "'a'", '"07"', '"x${id}"'),
    shaped(['(_).toString()', "String.format('%03d', _)", "['a', 'b', 'c'][_]", "('n' + _)"], tie('whole')),
    shaped(
      ['_.substring(_)', '_[_]', '_[_..-1]', '_.take(_)', '_.takeRight(_)', "_.padLeft(_, '0')"],
      tie('text'),
      small,
    ),
    shaped(['_.toUpperCase()', '_.trim()', "_.replace('-', '')"], tie('text')),
  ),
}));

const key = fc.oneof(
  fc.tuple(fc.constant('int'), fc.oneof(fc.nat(50), fc.integer()).map(String)),
  fc.tuple(fc.constant('long'), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(String)),
  fc.tuple(fc.constant('string'), fc.constantFrom('', '7', ' 12 ', 'eu-1007', 'cat@example.com', 'Zoë')),
);

const names = shaped(
  [
    '_.._',
    '_..<_',
    '[_, _]',
    '(_.._).step(2)',
    '(_.._) + [9]',
    '(_.._).collect { "0${it}" }',
    '(_.._).findAll { n -> n % 2 == 0 }',
    "'a_'..'a_'",
    '_L.._',
  ],
  small,
  small,
);

const wellFormed = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .tuple(fc.oneof(whole, text), key)
      .map(([code, [type, value]]) => ['evaluate', `t_\${${code}}`, 'id', type, value]),
  },
  {
    weight: 1,
    arbitrary: shaped(['d${_}.t${_}', 'a.t$->{_}, b.t${_},'], names, names).map((source) => ['expand', source]),
  },
);

/** A well-formed question with one character dropped, added or replaced. */
const damaged = fc
  .tuple(wellFormed, fc.nat(), fc.nat(1), fc.constantFrom('', ...'(){}[]$.,\'"\\?:-> \n;8é'))
  .map(([[kind, source, ...rest], position, dropped, added]) => {
    const at = position % source.length;
    return [kind, source.slice(0, at) + added + source.slice(at + dropped), ...rest];
  });

/** Questions for `answer` and for the kernel. Nothing in them can do more than compute a value. */
export const question = fc.oneof({ weight: 3, arbitrary: wellFormed }, { weight: 1, arbitrary: damaged });
