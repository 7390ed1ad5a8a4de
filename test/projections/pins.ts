import { defineProjection } from '../../src/rules.js';

export const pins = defineProjection({
  name: 'pins',
  version: 1,
  kind: 'bowling',
  rows: view => view.bowlers.map(({ name, score }) => ({ key: name, value: score })),
  total: values => values.reduce((sum, value) => sum + value, 0),
});
