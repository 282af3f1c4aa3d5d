import type { AlgorithmModel } from '../model/algorithm';
import type { Credential } from './credential';

/** Options of every `custom` factory. */
export interface CustomAlgorithmOptions {
  /**
   * The props of the algorithm, under its own names.
   *
   * @default - none
   */
  readonly props?: { [key: string]: string };

  /**
   * The props whose values are secret.
   *
   * @default - none
   */
  readonly secretProps?: { [key: string]: Credential };
}

type PropValue = string | number | boolean | readonly (string | number)[];

function given<From, To>(entries: Record<string, From | undefined>, convert: (value: From) => To): Record<string, To> {
  return Object.fromEntries(
    Object.entries(entries).flatMap(([name, value]) => (value === undefined ? [] : [[name, convert(value)]])),
  );
}

/** An algorithm with the props that are set. The proxy reads each as text, and a list as comma-separated text. */
export function builtIn(
  type: string,
  props: Record<string, PropValue | undefined> = {},
  secretProps: Record<string, Credential | undefined> = {},
): AlgorithmModel {
  return { type, props: given(props, String), secretProps: given(secretProps, (secret) => secret._made.value) };
}

export function customAlgorithm(type: string, { props, secretProps }: CustomAlgorithmOptions): AlgorithmModel {
  return { ...builtIn(type, props, secretProps), custom: true };
}
