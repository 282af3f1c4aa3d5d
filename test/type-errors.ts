import { resolve } from 'node:path';
import ts from 'typescript';

/** The compiler's complaints about a user's files, given by name and text. They are checked as one program. */
export function typeErrorsIn(files: [name: string, code: string][], more: ts.CompilerOptions = {}) {
  const sources = new Map(files.map(([name, code]) => [resolve(name), code]));
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Node16,
    types: ['node'],
    paths: { 'cdk8s-shardingsphere': [resolve('src/index.ts')] },
    ...more,
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => sources.get(file) ?? ts.sys.readFile(file);
  const program = ts.createProgram([...sources.keys()], options, host);
  const diagnostics = [...sources.keys()]
    .map((root) => program.getSourceFile(root))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
  return ts.formatDiagnostics(diagnostics, host);
}
