// What cdk8s alone needs for the same manifests: node plain-objects.cjs OBJECTS.json
const { readFileSync } = require('node:fs');
const { ApiObject, App, Chart } = require('cdk8s');

const app = new App();
const chart = new Chart(app, 'bench');
JSON.parse(readFileSync(process.argv[2], 'utf8')).forEach(
  (object, index) => new ApiObject(chart, `Object${index}`, object),
);
app.synth();
