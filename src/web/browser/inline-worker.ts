/** The audit's worker as text. Only the file that `scorebook verifier` writes has it. */
const source = globalThis.document?.getElementById('audit-worker')?.textContent;

/** Whether the page is that file, which has no server. */
export const isVerifier = typeof source === 'string';

let address: string | undefined;

/** A page that was opened from a file may start no module as a worker, so it starts it as a strict script. */
export function startInlineWorker(): Worker {
  address ??= URL.createObjectURL(new Blob(['"use strict";', JSON.parse(source ?? '')], { type: 'text/javascript' }));
  return new Worker(address);
}
