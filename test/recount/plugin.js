// The projections under test. A process that is given KILL_AT, such as "rows 40", is killed at that call of `scores`.
import { defineProjection } from 'scorebook/rules';

export { spares } from '../../examples/spares/dist/spares.js';

const [fatalStep, fatalCall] = (process.env.KILL_AT ?? '').split(' ');
let calls = 0;

function reach(step) {
  if (step === fatalStep && ++calls === Number(fatalCall)) process.kill(process.pid, 'SIGKILL');
}

/** Each version has other keys and other values. Its total is no sum, so it cannot be made from earlier totals. */
export const scoresAt = version =>
  defineProjection({
    name: 'scores',
    version,
    kind: 'bowling',
    rows(view) {
      reach('rows');
      return view.bowlers.map(({ name, score }) => ({
        key: version % 2 ? name : `${view.league} ${name}`,
        value: score + 1000 * version,
      }));
    },
    total(values) {
      reach('total');
      return { lines: values.length, median: values.toSorted((a, b) => a - b)[values.length >> 1] };
    },
  });

export const scores = scoresAt(Number(process.env.SCORES_VERSION ?? 1));

/** It changes with every event, though the view's scores may not. */
export const events = defineProjection({
  name: 'events',
  version: 1,
  kind: 'tetris',
  initial: [],
  evolve: (types, { type }) => [...types, type],
  rows: (_, types) => types.map(key => ({ key, value: 1 })),
  total: values => values.length,
});
