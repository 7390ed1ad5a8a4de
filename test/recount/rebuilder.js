// node rebuilder.js STORE DATA N: builds every table again, and is killed at its Nth report of progress.
import { openScorebook } from 'scorebook';
import { events, scores, spares } from './plugin.js';

const [store, data, fatalReport] = process.argv.slice(2);
let reports = 0;
const book = await openScorebook({
  store,
  data,
  projections: [spares, events, scores],
  onRebuild({ done }) {
    if (!done && ++reports === Number(fatalReport)) process.kill(process.pid, 'SIGKILL');
  },
});
await book.rebuild();
await book.close();
