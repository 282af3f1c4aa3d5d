import { runInThisContext } from 'node:vm';
import * as cdk8s from 'cdk8s';
import * as cdk8sPlus from 'cdk8s-plus-27';
import ts from 'typescript';
import * as library from '../../src';
import { withoutPrinting } from '../../src/findings/report';
import { typeErrorsIn } from '../type-errors';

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

/** The compiler's complaints about printed apps. */
export function typeErrorsOf(apps: string[]) {
  return typeErrorsIn(
    apps.map((code, index) => [`imported-${index}.ts`, code]),
    { noUnusedLocals: true },
  );
}
