// Replaces the compiled entry point of the CLI with a bundle. Loading its 200 modules one by one doubles the time of `check`.
import { readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'rolldown';

// The chunks stay as deep as the modules were, since some find runtime/ from their own folder.
const folder = join(process.argv[2] ?? 'lib', 'src/cli');
const PREFIX = 'bundle-';

// The parser's ES modules can be pruned, and its CommonJS build cannot.
const yaml = join(dirname(createRequire(import.meta.url).resolve('yaml/package.json')), 'browser/index.js');

for (const name of readdirSync(folder).filter((each) => each.startsWith(PREFIX))) rmSync(join(folder, name));

await build({
  input: 'src/cli/main.ts',
  platform: 'node',
  external: [/^(cdk8s|constructs)/],
  resolve: { alias: { yaml } },
  output: {
    dir: folder,
    format: 'cjs',
    chunkFileNames: `${PREFIX}[name].js`,
    dynamicImportInCjs: false,
    minify: true,
  },
});
