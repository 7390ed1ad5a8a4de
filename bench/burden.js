// The callers of one strained spell. They have a thread of their own, or collecting their garbage would count as the
// players' delay.
import assert from 'node:assert';
import { setMaxListeners } from 'node:events';
import { get, request } from 'node:http';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const { burdens, roundMs } = workerData;
const signal = AbortSignal.timeout(roundMs);
setMaxListeners(0, signal);
const answered = [];

/** The status of an answer that is read to its end and thrown away. */
function ask(url, body) {
  return new Promise((resolve, reject) => {
    const read = answer => finished(answer.resume()).then(() => resolve(answer.statusCode), reject);
    const headers = { 'accept-encoding': 'gzip', 'content-type': 'application/json' };
    if (body === undefined) get(url, { headers, signal }, read).on('error', reject);
    else request(url, { method: 'POST', headers, signal }, read).on('error', reject).end(body);
  });
}

async function keepAsking(name, url, body) {
  // Callers of different kinds reach the queue in turn.
  for (await sleep(Math.random() * 1000); !signal.aborted; await sleep(200)) {
    const status = await ask(url, body).catch(error => assert(signal.aborted, error));
    if (status) answered.push([name, status]);
  }
}

const callers = Object.entries(burdens).flatMap(([name, [count, ...asked]]) =>
  Array.from({ length: count }, () => keepAsking(name, ...asked)),
);
await Promise.all(callers);
parentPort.postMessage(answered);
