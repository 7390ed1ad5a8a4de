#!/usr/bin/env node
import { run } from './program.js';

const { argv, env, stdout, stderr } = process;

function interruption(): AbortSignal {
  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupted.abort());
  return interrupted.signal;
}

// Not `process.exit`, which would cut off output that a slow reader has yet to take.
process.exitCode = await run(argv.slice(2), { env, stdin: () => process.stdin, stdout, stderr, interruption });
