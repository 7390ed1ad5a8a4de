import type { TestProject } from 'vitest/node';
import { isCalledInRun } from '../global-setup.js';
import { findPostgres, startCluster } from './throwaway-postgres.js';

/** Starts the one cluster in which tests make their databases. */
export default async function setup(project: TestProject) {
  const binaries = findPostgres();
  if (binaries === undefined || !isCalledInRun(project, 'describeWithPostgres')) return undefined;
  const { port, remove } = await startCluster(binaries, { durable: false });
  project.provide('postgresPort', port);
  return remove;
}
