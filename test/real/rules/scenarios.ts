import { expect } from 'vitest';
import { type Release, within } from '../../../src/releases/release';
import { shop, sources } from '../../config/sample';
import type { KernelOutcome } from '../kernel/kernel';
import { COLUMN_SCENARIOS } from './column-scenarios';
import type { GlobalRules, Scenario } from './scenario';
import { SHARDING_SCENARIOS } from './sharding-scenarios';
import { SOURCE_SCENARIOS } from './source-scenarios';

export const SCENARIOS = [...SHARDING_SCENARIOS, ...SOURCE_SCENARIOS, ...COLUMN_SCENARIOS];

export function scenariosOf(release: Release) {
  return SCENARIOS.filter(({ releases = {} }) => within(release, releases));
}

export function configOf({ rules, before }: Pick<Scenario, 'rules' | 'before'>, global: GlobalRules = {}) {
  return shop({ dataSources: sources(...Object.keys(before)), ...rules }, global);
}

export function verify(scenario: Scenario, outcome: KernelOutcome) {
  expect(outcome.bootError).toBeUndefined();
  if (!scenario.fails) expect(outcome.results.find(({ error }) => error)?.error).toBeUndefined();
  scenario.verify(outcome);
}
