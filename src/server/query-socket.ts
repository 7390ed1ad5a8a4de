import { z } from 'zod';
import { ScorebookError } from '../errors/scorebook-error.js';
import { list } from '../operations/tables.js';
import { mostGamesAtOnce } from '../projections/filters.js';
import type { Dispatcher } from '../runtime/dispatcher.js';
import type { LiveAnswer } from '../runtime/forms.js';
import type { Input } from '../runtime/input.js';
import type { Catalogue } from '../runtime/job.js';
import { isCostly, isOperation } from '../runtime/operation.js';
import { sendNewest, sharingBytes } from './connection.js';
import type { Door } from './door.js';
import type { LiveSocket } from './live-socket.js';
import { messageParser, ping } from './socket-messages.js';

const hello = z.strictObject({
  type: z.literal('hello'),
  /** The name of a query. */
  table: z.string(),
  /** Its arguments and options. */
  filter: z.record(z.string(), z.unknown()).default({}),
  token: z.string().optional(),
});
const parse = messageParser(z.discriminatedUnion('type', [hello, ping], 'must be hello or ping'));

const tableMessage = sharingBytes(({ json }: LiveAnswer) => `{"type":"table","table":${json}}`);

/** Any live query. A browser keeps only six HTTP connections to a server, and server-sent streams hold theirs. */
export function serveQuery(catalogue: Catalogue, dispatcher: Dispatcher, door: Door, socket: LiveSocket): void {
  socket.serve(parse, message => {
    if (message.type !== 'hello') return;
    const { table, filter, token } = message;
    const query = table === 'games' ? list : catalogue.get(table);
    if (!isOperation(query) || query.kind !== 'query') {
      throw new ScorebookError('socket.invalid', `There is no query ${JSON.stringify(table.slice(0, 40))} to watch.`);
    }
    socket.takePlace(socket.limits.reading.connections);
    if (isCostly(query)) socket.takePlace(socket.limits.costlyWatches);
    const answers = dispatcher.watch(
      query,
      query === list ? bounded(filter) : filter,
      door.callerOf(socket.request, token),
    );
    let isFirst = true;
    const serialise = (answer: LiveAnswer): Buffer => {
      if (!isFirst) return tableMessage(answer);
      isFirst = false;
      return Buffer.from(`{"type":"welcome","table":${answer.json}}`);
    };
    sendNewest(answers, serialise, socket).catch(socket.fail);
  });
}

function bounded({ limit = mostGamesAtOnce, ...filter }: Input): Input {
  return { ...filter, limit: typeof limit === 'number' ? Math.min(limit, mostGamesAtOnce) : limit };
}
