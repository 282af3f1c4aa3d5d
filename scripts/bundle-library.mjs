// Joins the modules that jsii compiled into lib/src/index.js. Loading them one by one takes a tenth of a large synth.
import { readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { build } from 'rolldown';

const INDEX = resolve('lib/src/index.js');

const VIRTUAL_MODULES = {
  // Listed by name, so that `import { ... }` finds them in a CommonJS file.
  entry: `export { ${Object.keys(createRequire(import.meta.url)(INDEX))} } from ${JSON.stringify(INDEX)};`,
  // Only a baseline, a raw rule or an odd label needs the parser, so it is loaded on first use.
  yaml: "module.exports = new Proxy({}, { get: (_, name) => require('yaml')[name] });",
};

await build({
  input: 'entry',
  platform: 'node',
  external: [/^(cdk8s|constructs)/],
  plugins: [
    {
      name: 'virtual-modules',
      resolveId(id, importer) {
        if (importer === '\0yaml') return { id, external: true };
        return Object.hasOwn(VIRTUAL_MODULES, id) ? `\0${id}` : undefined;
      },
      load: (id) => VIRTUAL_MODULES[id.slice(1)],
    },
  ],
  output: { file: INDEX, format: 'cjs', comments: false },
});

for (const file of readdirSync('lib', { recursive: true })) {
  if (file.endsWith('.js') && resolve('lib', file) !== INDEX) rmSync(join('lib', file));
}
