import { expect, test } from 'vitest';
import { otherProcess } from '../other-process.js';

const url = (path: string) => JSON.stringify(new URL(path, import.meta.url));

/** The script goes on once `thread` is inside the driver, in the call `querying`. */
function besideQuery(method: string, script: string) {
  const program = `
    const { Thread } = await import(${url('../../../dist/concurrency/thread.js')});
    const listeners = process.listenerCount('exit');
    let thread, querying;
    await new Promise(begun => {
      thread = new Thread(new URL(${url('endless-query.js')}), { lent: { begun }, died: cause => new Error(cause) });
      querying = thread.call('query', '${method}').catch(error => error.message);
    });
    await new Promise(resolve => setTimeout(resolve, 50));
    ${script}`;
  return otherProcess({ store: ':memory:' }, program).ended;
}

test.each(['all', 'run'])('a thread that is stopped inside `%s` ends, and the process goes on', async method => {
  const script = `
    await thread.stop(new Error('stopped'));
    say([await querying, process.listenerCount('exit') - listeners]);`;
  expect(await besideQuery(method, script)).toEqual({ status: 0, said: [['stopped', 0]], errors: '' });
});

test.each([
  ['process.exit(5)', 5],
  ['void thread.stop(); process.exit(5)', 5],
  ['setImmediate(() => { throw new Error() })', 1],
])('after %s the process has its own code, though a thread is inside SQLite', async (script, status) => {
  expect(await besideQuery('all', script)).toMatchObject({ status });
});

test('a program lives until the thread that it stops in a call has ended', async () => {
  const script = `
    await thread.stop();
    thread.call('query', 'all').catch(() => {});
    await new Promise(setImmediate);
    await thread.stop();
    say('ended');`;
  expect(await besideQuery('all', script)).toMatchObject({ status: 0, said: ['ended'] });
});
