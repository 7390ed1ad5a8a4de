import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Book } from '../../book/book.js';
import type { ProjectionEntry } from '../../projections/engine/definition.js';
import { withAsOf } from '../as-of.js';
import { table } from '../drawing/layout.js';
import { drawProjection } from '../drawing/projection.js';
import type { Style } from '../drawing/style.js';
import { wrongUsage } from '../failures.js';
import { examples, number } from '../options.js';
import { screenful, writeAllPages } from '../pages.js';
import { showEach } from '../screen.js';
import type { Session } from '../session.js';
import { newest, noteLostConnection } from './watch.js';

interface Flags {
  readonly asOf?: string;
  readonly limit?: number;
  readonly after?: string;
  readonly descending?: boolean;
  readonly where?: Readonly<Record<string, string[]>>;
  readonly watch?: boolean;
}

export function declareProjection(program: Command, session: Session): void {
  withAsOf(program.command('projection'), session)
    .description("show the table of a --plugin's projection, or with no name list them")
    .argument('[name]')
    .option('--where <label=value>', 'only rows with this label, or key; repeatable', labelled)
    .option('--descending', 'the last key first')
    .option('--limit <rows>', `at most this many (default: ${screenful}, or all with --json)`, number)
    .option('--after <key>', 'go on after this key')
    .addOption(new Option('--watch', 'follow it live, until Ctrl-C').conflicts('asOf'))
    .addHelpText(
      'after',
      examples(
        'projection spares --plugin examples/spares/dist/spares.js',
        'projection spares --where key=Ann --watch --server http://192.168.1.20:7300',
      ),
    )
    .action((name: string | undefined, flags: Flags) =>
      name === undefined ? showNames(session, flags) : showRows(session, name, flags),
    );
}

async function showNames(session: Session, flags: Flags): Promise<void> {
  if (Object.keys(flags).length > 0)
    throw wrongUsage('Name the projection. With no name and no flag, they are listed.');
  await session.show(await (await session.book()).projections(), drawNames);
}

async function showRows(session: Session, name: string, { watch, ...options }: Flags): Promise<void> {
  const book = await session.book();
  if (session.json && !watch && options.limit === undefined) {
    return writeAllPages<ProjectionEntry>(session.out, (last, limit) =>
      book.projection(name, { ...options, limit, after: last?.key ?? options.after }),
    );
  }

  // One row more than is shown tells whether there are others.
  const isCut = !session.json && options.limit === undefined;
  const asked = isCut ? { ...options, limit: screenful + 1 } : options;
  const draw = (rows: readonly ProjectionEntry[], style: Style): string[] =>
    isCut && rows.length > screenful
      ? [...drawProjection(rows.slice(0, screenful), style), style.paint('dim', 'For more, give --limit or --after.')]
      : drawProjection(rows, style);
  if (!watch) return session.show(await book.projection(name, asked), draw);

  const tables = book.watchProjection(name, { ...asked, onConnection: noteLostConnection(session) });
  return showEach(session, newest(tables, 1, session.surroundings.interruption()), draw);
}

function drawNames(defined: Awaited<ReturnType<Book['projections']>>, style: Style): string[] {
  if (defined.length === 0) return ['No projections. A module that is given as --plugin can define them.'];
  return table(
    defined,
    [
      { heading: 'Projection', cell: ({ name }) => name },
      { heading: 'Version', cell: ({ version }) => version, align: 'right' },
      { heading: 'Labels', cell: ({ labels }) => labels.join(', ') },
    ],
    style,
  );
}

/** Gathers a repeated `LABEL=VALUE`. A label that is given twice may have either value. */
function labelled(text: string, earlier: Flags['where'] = {}): Flags['where'] {
  const [, label, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (label === undefined) throw new InvalidArgumentError('It must be a label and its value, such as league=Monday.');
  return { ...earlier, [label]: [...(new Map(Object.entries(earlier)).get(label) ?? []), value] };
}
