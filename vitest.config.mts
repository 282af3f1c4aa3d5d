import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

// The examples import the package by its name, and are tested against its source.
const alias = { 'cdk8s-shardingsphere': resolve('src/index.ts') };

export default defineConfig({
  test: {
    globalSetup: ['test/generate-shapes.ts'],
    projects: [
      {
        resolve: { alias },
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/real/**'], testTimeout: 2 * MINUTE },
      },
      {
        resolve: { alias },
        test: {
          name: 'real',
          include: ['test/real/**/*.test.ts'],
          // Each file starts several JVMs, and the first to need a component installs it.
          fileParallelism: false,
          testTimeout: 10 * MINUTE,
          hookTimeout: 15 * MINUTE,
        },
      },
      {
        resolve: { alias },
        test: {
          name: 'bench',
          include: ['bench/*.bench.ts'],
          // A benchmark needs the machine to itself.
          fileParallelism: false,
          testTimeout: 30 * MINUTE,
          hookTimeout: 15 * MINUTE,
        },
      },
    ],
  },
});
