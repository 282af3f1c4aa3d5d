import type { Secret, Text } from '../../model/secret';
import type { Release } from '../release';
import { SecretScalar } from './yaml';

/** What every part of a file is written with. */
export interface Context {
  readonly release: Release;
  readonly secretText: (secret: Secret) => string;
}

export function writeText(text: Text | undefined, { secretText }: Context): string | SecretScalar | undefined {
  return typeof text === 'object' ? new SecretScalar(secretText(text)) : text;
}
