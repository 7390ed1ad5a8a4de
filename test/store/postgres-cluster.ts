import { beforeAll, describe, test } from 'vitest';
import { password } from './sample-stores.js';
import { findPostgres, startCluster } from './throwaway-postgres.js';

const binaries = findPostgres();

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Runs tests against a throwaway cluster. Without PostgreSQL it says what was left out, or fails if all must run. */
export function describeWithPostgres(name: string, define: (cluster: () => Cluster) => void) {
  describe(`${name}`, () => {
    if (binaries === undefined) return leaveOut(name);
    let cluster: Cluster;
    beforeAll(async () => {
      // Without fsync a cluster still survives its own crash, which is the worst that these tests do to it.
      cluster = await startCluster(binaries, { password, fsync: false });
      return cluster.remove;
    });
    define(() => cluster);
  });
}

function leaveOut(name: string) {
  const reason = `PostgreSQL is not installed, so these tests were left out: ${name}.`;
  test('needs PostgreSQL', ({ expect, skip }) => {
    expect(process.env.SCOREBOOK_TEST_REQUIRE_ALL, `${reason}`).not.toBe('1');
    process.stderr.write(`${reason}\n`);
    skip(reason);
  });
}
