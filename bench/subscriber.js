// Follows a game from a process of its own, and tells its parent when each event came.
import { openScorebook } from '../dist/index.js';

const [data, game] = process.argv.slice(2);
const book = await openScorebook({ data });
book.events(game).subscribe(() => process.send(Number(process.hrtime.bigint()) / 1e6));
