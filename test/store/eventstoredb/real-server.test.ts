import { randomBytes } from 'node:crypto';
import { describe } from 'vitest';
import { describeContract } from '../contract.js';

const url = process.env.SCOREBOOK_TEST_ESDB ?? '';

// Each test writes streams under a prefix of its own, and leaves them there: use a server that you can throw away.
describe.runIf(url)('the EventStoreDB store, on the server named by SCOREBOOK_TEST_ESDB', () => {
  describeContract(() => ({
    store: `${url}${url.includes('?') ? '&' : '?'}streamPrefix=test_${randomBytes(8).toString('hex')}`,
  }));
});
