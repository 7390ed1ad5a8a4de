// The reference of a book's methods and their routes, from the declarations in src/operations.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { libraryOnly } from '../../dist/operations/access/rules.js';
import { catalogue } from '../../dist/operations/catalogue.js';
import * as httpOnly from '../../dist/operations/http-only.js';
import { isOperation } from '../../dist/runtime/operation.js';
import { code, codes, groupBy, list } from './markdown.js';
import { choicesOf, describeValue } from './values.js';

const introduction = `A book is what \`openScorebook()\` and \`connect(url)\` both give. Each of its methods below is also a
route of the server, and takes the same arguments and options in all three.

- **Options** come last, in one object. An unknown one is refused with \`query.invalid\`. Every method takes \`token\`, to
  act as its holder. Without one the library may do everything, and a client uses the token that \`connect\` was given.
- **Over HTTP**, what is not in the path or the body is a parameter of the query. \`token\` is sent as
  \`Authorization: Bearer TOKEN\`, \`commandId\` as \`Idempotency-Key\`, and \`expectedRevision\` as \`If-Match: "N"\`. Each entry
  of \`claims\` is a \`claim=NAME=SCORE\`, and each of \`columns\` a \`column=FIELD=HEADER\`. A proxy may decode a slash in a
  path, so for a league such as \`Thursday 2026/27\` put \`-\` in the path and \`name=…\` in the query. The client does.
  A long receipt for \`auditFile\` can stand in front of the file, with its length as \`receiptBytes\`.
- **A query** can be watched. \`book.live\` has the same method, which gives an Observable and also takes \`onConnection\`.
  On \`/api/live/socket\`, the \`hello\` has its name as \`table\`, and its arguments and options as \`filter\`.
- **A download** can be awaited for the whole file, or iterated for pieces to write one after another. It also takes
  \`onWarning\`, which hears of anything that the file could not hold. Over HTTP those are \`Scorebook-Warning\` headers,
  percent-encoded.
- **A \`file\`** is a path, bytes or a Blob. A method that imports one also takes \`onChanges\`, which hears what a sheet
  changed in its league.`;

const builtOnOperations = [
  '`join(game, player, options)` sends `JoinMatch`, and gives its result with the player’s `token`.',
  '`history(game)` gives the events so far, and `replay(game)` an Observable of the view at each of their revisions.',
  '`watch(game)` gives an Observable of the view now and as the game moves on. The library gives every revision. A client may skip some, but never goes back.',
  '`events(game, { after })` gives an Observable of the events after a revision: history, then live. `events({ after })` does the same for all games, from a cursor.',
  '`feed(options)` and `results(options)` are async iterables of every event, or every final score, each with its cursor. They take `after`, `kind`, `league`, `place` and `signal`.',
  '`watchList`, `watchStandings`, `watchSeries`, `watchLeague` and `watchProjection` are `live.list`, `live.standings`, `live.series`, `live.league` and `live.projection`. A client’s live list holds the newest 1,000 games at most.',
  '`close()` completes the Observables. The library first waits for the commands under way, and then closes the store.',
  'Only the library has `subscribe(name, handler, options)` and `auditAll()`, which take no token. Only a client has `play(game, token)`, and `shareUrl()`, the address from which to build links for other people.',
].map(line => line.replaceAll('’', "'"));

export function operationsPage() {
  const built = JSON.parse(readFileSync(new URL('../../dist/server/answers.json', import.meta.url), 'utf8'));
  const groups = groupBy(
    catalogue.entries.filter(([, job]) => isOperation(job)),
    ([name, { access }]) => {
      if (name in httpOnly) return 'Routes without a method';
      if (access === libraryOnly) return 'Only in the library';
      return name.startsWith('league') ? 'Leagues' : 'Games and tables';
    },
  );
  const section = title => [
    `## ${title}`,
    ...groups.get(title).flatMap(([name, operation]) => entryOf(name, operation, built.operations[name])),
  ];
  return [
    '# Operations',
    introduction,
    ...['Games and tables', 'Leagues', 'Only in the library', 'Routes without a method'].flatMap(section),
    '## Methods that are built on these',
    list(builtOnOperations),
  ];
}

function entryOf(name, { kind, args, options, access, http }, { summary, gives }) {
  const optionNames = Object.keys(options.shape);
  const parameters = [...args.map(([each]) => each), ...(optionNames.length > 0 ? ['options'] : [])];
  const routes = [http, http?.also].filter(Boolean).map(routeOf);
  const facts = [
    kind === 'download' ? 'A download.' : `${kind === 'query' ? 'A query that gives' : 'Gives'} ${code(gives)}.`,
    access !== libraryOnly && `Who may: ${access.who.replace(/^./, first => first.toLowerCase())}.`,
    http &&
      !(name in httpOnly) &&
      routes.join(', or ') + (http.wrap ? `, which answers ${code(`{${http.wrap}}`)}.` : '.'),
    http?.csv && 'The route also takes `format=csv`.',
    http?.live && `Server-sent: ${code(http.live.route)}.`,
  ];
  const inputs = [
    ...args.filter(([each]) => !['game', 'name', 'file'].includes(each)),
    ...Object.entries(options.shape),
  ];
  const lines = inputs.flatMap(([each, schema]) => inputOf(each, schema) ?? []);
  return [
    `### ${name in httpOnly ? code(http.route) : code(`${name}(${parameters.join(', ')})`)}`,
    summary,
    facts.filter(Boolean).join(' '),
    ...(lines.length > 0 ? [list(lines)] : []),
  ];
}

function routeOf({ route, body }) {
  return code(route) + (body ? ` with ${body === 'options' ? 'the options' : code(body)} as the body` : '');
}

/** Commands have a page of their own. */
function inputOf(name, zodSchema) {
  if (name === 'command' || name === 'settings') return `${code(name)}: see [Commands](commands.md).`;
  const schema = z.toJSONSchema(zodSchema, { io: 'input', unrepresentable: 'any' });
  const usual = schema.default === undefined || schema.properties ? '' : ` It is ${code(schema.default)} unless given.`;
  const words = [shapeOf(schema), schema.description].filter(Boolean).join('. ').replace(/[^.]$/, '$&.');
  return `${code(name)}${words ? `: ${words}` : ''}${usual}`;
}

function shapeOf(schema) {
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([field, { items }]) =>
      items?.properties ? `${code(field)} (each with ${codes(Object.keys(items.properties))})` : code(field),
    );
    return `an object with ${fields.join(', ')}`;
  }
  const isPlain = ({ type, enum: choices, format }) => choices || format || type === 'integer' || type === 'boolean';
  return choicesOf(schema).every(isPlain) ? describeValue(schema) : '';
}
