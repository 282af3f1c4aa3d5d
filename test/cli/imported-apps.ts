import { resolve } from 'node:path';
import { runInThisContext } from 'node:vm';
import * as cdk8s from 'cdk8s';
import * as cdk8sPlus from 'cdk8s-plus-27';
import ts from 'typescript';
import * as library from '../../src';
import { withoutPrinting } from '../../src/findings/report';

/** Runs a printed app, and gives what it would write. */
export function runApp(code: string) {
  let objects: any[] = [];
  let yaml = () => '';
  class App extends cdk8s.App {
    override synth() {
      objects = this.charts.flatMap((chart) => chart.toJson());
      yaml = () => this.synthYaml();
    }
  }
  const modules = { cdk8s: { ...cdk8s, App }, 'cdk8s-plus-27': cdk8sPlus, 'cdk8s-shardingsphere': library };
  const script = ts.transpile(code, { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS });
  withoutPrinting(() => runInThisContext(`(require, exports) => {\n${script}\n}`)((name) => modules[name], {}));
  const object = (kind: string) => objects.find((each) => each.kind === kind);
  return { yaml, object, files: object('ConfigMap')?.data as Record<string, string> };
}

/** The compiler's complaints about printed apps, which it checks as one program. */
export function typeErrorsOf(apps: string[]) {
  const sources = new Map(apps.map((code, index) => [resolve(`imported-${index}.ts`), code]));
  const options = {
    strict: true,
    noUnusedLocals: true,
    noEmit: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Node16,
    types: ['node'],
    paths: { 'cdk8s-shardingsphere': [resolve('src/index.ts')] },
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => sources.get(file) ?? ts.sys.readFile(file);
  const program = ts.createProgram([...sources.keys()], options, host);
  const diagnostics = [...sources.keys()]
    .map((root) => program.getSourceFile(root))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
  return ts.formatDiagnostics(diagnostics, host);
}
