// Where every thread that runs operations starts. The build bundles it as dist/bundled/thread.js.
import { openContainer } from './container.js';
import { work } from './runtime/threads/worker.js';

work(settings => openContainer({ ...settings, clock: false }));
