import type { Catalogue } from './catalogue';

export const INPUT_CODES = {
  'unknown-key': ['error', 'A key that the struct, or the file of that release, does not have.'],
  'unknown-value': ['error', 'A value that is not one of the choices.'],
  'wrong-type': ['error', 'A value of another type, such as a string where a `Credential` belongs.'],
  'missing-value': ['error', 'A required value is absent or empty.'],
  'conflicting-props': ['error', 'Two props that exclude each other are both set.'],
  'out-of-range': ['error', 'A number or a duration outside its range, or not whole where it must be.'],
  'invalid-name': ['error', 'A name that Kubernetes or the proxy would refuse.'],
  'duplicate-name': ['error', 'One name for two things.'],
  'unknown-finding-code': ['warning', 'An entry of `acceptRisks` names no finding code.'],
} satisfies Catalogue;
