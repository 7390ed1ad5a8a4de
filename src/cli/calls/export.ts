import { Option, type Command } from 'commander';
import { exportFormats, type ExportFormat, type ExportOptions } from '../../files/export-formats.js';
import { wrongUsage } from '../failures.js';
import { examples } from '../options.js';
import type { Output } from '../output.js';
import { printableText } from '../printable.js';
import type { Session } from '../session.js';

interface Flags extends Pick<ExportOptions<ExportFormat>, 'format' | 'player' | 'series'> {
  readonly all?: boolean;
}

export function declareExport(program: Command, session: Session): void {
  program
    .command('export')
    .description('write a game, a series, or every history, to standard output')
    .argument('[game]')
    .option('--all', 'every stored game')
    .addOption(new Option('--series', 'every game of its series').conflicts('all'))
    .addOption(new Option('--format <format>', 'what to write').choices(exportFormats).default('history'))
    .addOption(new Option('--player <name>', 'whose field, for fumen').conflicts('all'))
    .addHelpText(
      'after',
      examples(
        'export 4f2a > game.jsonl',
        'export 4f2a --series --format csv > night.csv',
        'export --all > games.jsonl',
        'export 9c1e --format fumen --player Ann',
      ),
    )
    .action(async (name: string | undefined, { all, ...flags }: Flags) => {
      if ((name === undefined) === !all) throw wrongUsage('Give one thing to export: a game or --all.');
      if (name === undefined)
        return writeFile(session.out, (await session.existingStore()).book.exportAll({ format: flags.format }));
      const { book, game } = await session.find(name);
      return writeFile(session.out, book.export(game, { ...flags, onWarning: warning => session.note(warning) }));
    });
}

/**
 * A file gets the exact bytes. A terminal gets nothing that it would obey, even from a store that was tampered with.
 */
export async function writeFile(out: Output, pieces: AsyncIterable<string | Uint8Array>): Promise<void> {
  for await (const piece of pieces) {
    if (!out.stream.isTTY) await out.write(piece);
    else if (typeof piece === 'string') await out.write(piece.replace(/[^\r\n]+/g, printableText));
    else throw wrongUsage('A packed history is not text. Send it to a file, as in "> game.sbk".');
  }
}
