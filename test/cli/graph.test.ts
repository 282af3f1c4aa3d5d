import { expect, test } from 'vitest';
import { call, callJson } from './call';
import { DATABASE, edit, fileOf, PROXY_VALUES, SECRET } from './inputs';

test('prints only Mermaid on stdout, and no secret', async () => {
  const paths = [fileOf(PROXY_VALUES), fileOf(edit(DATABASE, '3306/shop', `3306/shop?password=${SECRET}`))];
  const { code, stdout } = await call(['graph', ...paths]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^flowchart [^]*orders[^]*db-1/);
  // Three pods, one of surge and three draining, with 50 connections each.
  expect(stdout).toContain('350');
  expect(stdout).not.toContain(SECRET);
  expect((await callJson(['graph', ...paths])).mermaid.trimEnd()).toBe(stdout.trimEnd());
});
