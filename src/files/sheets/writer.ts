import { hash } from 'node:crypto';
import type { Imported, ImportOptions } from '../import-report.js';
import { lineScore } from '../../domain/bowling/line.js';
import { scoreOf } from '../../domain/bowling/scoring.js';
import { settingsFrom } from '../../domain/bowling/settings.js';
import type { Author } from '../../domain/history.js';
import { hasCode, isRefused, ScorebookError } from '../../errors/scorebook-error.js';
import { amendmentIn, changesIn } from './changes.js';
import { commandsOf, play } from './commands.js';
import { isDefinite, isNamed, type Match } from './matching.js';
import type { ImportTarget } from './ports.js';
import type { SheetGame } from './reading/game.js';
import type { StoredGames } from './stored-games.js';
import { bySheet, detailBox, type StoredLine } from './stored-line.js';

/** Stores rows as new games, or as corrections to games that are there. Each row is one request, so all or none. */
export class SheetWriter {
  constructor(
    private readonly services: ImportTarget,
    private readonly games: StoredGames,
    private readonly options: ImportOptions,
    /** A new game's sender is always `local`, since its id follows from that. */
    private readonly author: Author,
  ) {}

  /** A refusal concerns one row. A failing store concerns them all, and ends the import. */
  async write(row: SheetGame, { stored, lookalike }: Match = {}): Promise<Imported> {
    if (lookalike) return this.write({ ...row, warnings: [...row.warnings, mayCountTwice(row, lookalike)] });
    try {
      const source = !stored && row.exportedFrom ? await this.games.linesOf(row.exportedFrom) : [];
      // A row that was exported from another league's game is stored anew, unless it is meant to correct that game.
      if (source.some(({ replaced }) => !replaced || this.options.update))
        return await this.#reconcileExport(row, source);
      return await (stored ? this.#reconcile(row, stored) : this.#create(row));
    } catch (error) {
      if (!isRefused(error)) throw error;
      return { outcome: 'refused', line: row.line, message: error.message, warnings: row.warnings };
    }
  }

  async #create(row: SheetGame): Promise<Imported> {
    const { game, commandId, earlier } = this.games.take(row);
    const placed = earlier === 0 || row.exportedFrom || row.bowler.vacant ? {} : placeAfter(earlier, row);
    const commands = commandsOf({ ...row, settings: { ...row.settings, ...placed } });
    const sending = { sender: 'local', actor: this.author.actor, commandId, isDerivedId: true } as const;
    const repeated = this.options.dryRun
      ? !play(commands)
      : await this.services.commands.create(commands, sending).then(
          accepted => accepted.repeated,
          (error: unknown) => (hasCode(error, 'command.id-reused') ? true : Promise.reject(error)),
        );
    if (!repeated) {
      const shared =
        'set' in placed ? [`Another game has this name, day and number, so this one is put in set ${placed.set}.`] : [];
      return { outcome: 'added', game, line: row.line, warnings: [...row.warnings, ...shared, ...wrongSums(row)] };
    }
    // Another import filled the slot just now, or one that was cut short left a gap before it.
    const [stored] = await this.games.linesOf(game);
    return stored && !stored.replaced && changesIn(row, stored).phrases.length === 0
      ? this.#reconcile(row, stored)
      : this.#create(row);
  }

  async #reconcileExport(row: SheetGame, source: readonly StoredLine[]): Promise<Imported> {
    const { name } = row.bowler;
    const stored =
      source.find(({ line }) => line.name === name) ??
      source.find(({ known }) => known.includes(detailBox('name', name)));
    if (!stored) throw new ScorebookError('sheet.conflict', `${name} is not in game ${row.exportedFrom}.`);
    // An export's score column is worked out from the balls: it is no total that someone wrote down.
    const derived =
      row.written?.total === lineScore(stored.line, stored.state.settings) ||
      (row.frames.length > 0 && wrongSums(row).length === 0);
    return this.#reconcile(derived ? { ...row, written: undefined } : row, stored);
  }

  async #reconcile(row: SheetGame, stored: StoredLine): Promise<Imported> {
    const { game, revision, state, line } = stored;
    const changes = changesIn(row, stored);
    const amendment = amendmentIn(row, stored);
    const phrases = [...changes.phrases, ...amendment.phrases];
    const result = (outcome: Imported['outcome'], ...more: string[]): Imported => {
      return { outcome, game, line: row.line, warnings: [...row.warnings, ...amendment.warnings, ...more] };
    };
    if (phrases.length === 0) return result('unchanged');
    if (state.abandoned) return result('unchanged', 'The row has changed, but its game was abandoned and stays so.');

    const message = `For ${line.name}, ${phrases.join('; ')}.`;
    if (!this.options.update) {
      // These change whose average the score is in.
      const weighty = ['name', 'absent', 'vacant'].some(field => field in amendment.fields);
      if (changes.phrases.length > 0 || weighty) return { ...result('changed'), message };
      return result('unchanged', `${message} Importing with corrections (--update) would record that.`);
    }
    const commands = changes.commands(amendment.fields.name ?? line.name);
    if (amendment.phrases.length > 0)
      commands.unshift({ type: 'AmendGame', bowler: line.name, ...amendment.fields, ...bySheet });
    const commandId = `sheet ${hash('sha256', JSON.stringify(commands))} after ${revision}`;
    const { sender, actor } = this.author;
    if (this.options.dryRun) play(commands, state);
    else
      await this.services.commands.send(game, commands, { sender, actor, commandId, isDerivedId: true, via: 'import' });
    return { ...result('updated', ...wrongSums(row)), message };
  }
}

/** Games that are stored in one instant have no order, and a series needs one. */
function placeAfter(earlier: number, row: SheetGame): { gameNumber?: number; set?: number } {
  if (row.settings.gameNumber === undefined) return { gameNumber: earlier + 1 };
  return isDefinite(row) && row.settings.set === undefined ? { set: earlier + 1 } : {};
}

function mayCountTwice(row: SheetGame, stored: StoredLine): string {
  const whose = `${stored.line.name}, ${stored.state.settings.playedOn ?? 'no date'}`;
  const renamed = isNamed({ row, stored }) ? '' : ', so this may be a rename';
  return `Game ${stored.game} (${whose}) is much like this row${renamed}. If this row is that game, abandon one of the two, or it counts twice.`;
}

function wrongSums({ frames, written, settings, status, findings = [] }: SheetGame): string[] {
  if (!written || frames.length === 0 || status === 'withdrawn') return findings.map(({ message }) => message);
  const score = scoreOf(frames, settingsFrom(settings));
  return score === written.total ? [] : [`The total is written as ${written.total}, but the balls give ${score}.`];
}
