// Where the relay starts. The build bundles it as dist/bundled/relay.js.
import { Audience } from './audience.js';
import type { FromRelay, ToRelay } from './orders.js';

// A failure to send means that the server has gone, and then this process ends anyway.
const tell = (message: FromRelay): void => void process.send?.(message, () => {});
const audience = new Audience(tell);

process.on('message', (message: ToRelay, handle) => {
  if (typeof message === 'number') audience.borrow(message, handle);
  else audience.carryOut(message);
});
// The channel closes however the server ends, so this process never outlives it.
process.on('disconnect', () => process.exit());
// A terminal and a service manager signal the whole group, and the server has yet to say goodbye through this process.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
tell('ready');
