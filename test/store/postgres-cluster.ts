import { beforeAll, describe, inject, test } from 'vitest';
import { clusterAt, findPostgres, startCluster } from './throwaway-postgres.js';

const binaries = findPostgres();

export type Cluster = ReturnType<typeof clusterAt>;
type OwnCluster = Awaited<ReturnType<typeof startCluster>>;

/**
 * Runs tests against the cluster that the whole run shares, so each keeps to the databases that it makes. Without
 * PostgreSQL it says what was left out, or fails if all must run.
 */
export function describeWithPostgres(name: string, define: (cluster: () => Cluster) => void) {
  const port = inject('postgresPort');
  if (port === undefined) return describeWithOwnPostgres(name, define);
  describe(`${name}`, () => {
    define(() => clusterAt(port));
  });
}

/** For tests that restart their cluster, or look at or change the whole of it. */
export function describeWithOwnPostgres(name: string, define: (cluster: () => OwnCluster) => void) {
  describe(`${name}`, () => {
    if (binaries === undefined) return leaveOut(name, 'PostgreSQL');
    let cluster: OwnCluster;
    beforeAll(async () => {
      cluster = await startCluster(binaries, { durable: false });
      return cluster.remove;
    });
    define(() => cluster);
  });
}

export function leaveOut(name: string, program: string) {
  const reason = `${program} is not installed, so these tests were left out: ${name}.`;
  test(`needs ${program}`, ({ expect, skip }) => {
    expect(process.env.SCOREBOOK_TEST_REQUIRE_ALL, `${reason}`).not.toBe('1');
    process.stderr.write(`${reason}\n`);
    skip(reason);
  });
}
