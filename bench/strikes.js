import { defineProjection } from '../dist/rules.js';

const countStrikes = frames => frames.reduce((sum, { marks }) => sum + marks.split('X').length - 1, 0);

/** Each bowler's strikes, with those of the fill balls. */
export const strikes = defineProjection({
  name: 'strikes',
  version: 1,
  kind: 'bowling',
  rows: view => view.bowlers.map(({ name, frames }) => ({ key: name, value: countStrikes(frames) })),
  total: values => values.reduce((sum, value) => sum + value, 0),
});
