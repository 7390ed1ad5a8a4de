import { isMainThread } from 'node:worker_threads';
import { defineProjection } from 'scorebook/rules';

export const threads = defineProjection({
  name: 'threads',
  version: 1,
  rows: () => [{ key: isMainThread ? 'play' : 'another', value: 1 }],
  total: values => values.length,
});
