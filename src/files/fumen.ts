import { encoder, Field, Mino, type EncodePage } from 'tetris-fumen';
import type { Recorded } from '../domain/history.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import { evolve } from '../domain/tetris/evolve.js';
import { playerNamed, unhosted, type Match, type Player } from '../domain/tetris/match.js';
import { bottomOf, leftOf, type Cell } from '../domain/tetris/stones.js';
import { ScorebookError } from '../errors/scorebook-error.js';

const columns = 10;
const rows = 23;
const pieces = ['I', 'J', 'L', 'O', 'S', 'T', 'Z'] as const;
const rotations = ['spawn', 'right', 'reverse', 'left'] as const;

/** One player's game with a page for each lock: the field before it, and the stone where it locked. */
export function formatFumen(
  events: readonly Recorded<TetrisEvent>[],
  player?: string,
): { fumen: string; warnings: string[] } {
  const name = choosePlayer(events.reduce(evolve, unhosted), player);
  const pages: EncodePage[] = [];
  const warnings: string[] = [];

  let match = unhosted;
  for (const event of events) {
    const before = event.type === 'StoneLocked' && event.data.player === name && playerNamed(match, name);
    if (before) {
      const page = pageOf(before, event.data.cells);
      if (typeof page === 'string') {
        warnings.push(`The export stops before lock ${pages.length + 1}, at revision ${event.revision}: ${page}.`);
        break;
      }
      pages.push(page);
    }
    match = evolve(match, event);
  }

  if (pages.length === 0 && warnings.length === 0) warnings.push(`${name} has locked no stone, so the field is empty.`);
  return { fumen: encoder.encode(pages.length > 0 ? pages : [{}]), warnings };
}

function choosePlayer({ settings, players }: Match, wanted: string | undefined): string {
  if (settings.width !== columns) {
    const message = `Fumen holds a field of width ${columns}, but this match has width ${settings.width}.`;
    throw new ScorebookError('fumen.width', message);
  }
  const names = players.map(player => player.name);
  const name = wanted ?? (names.length === 1 ? names[0] : undefined);
  if (name !== undefined && names.includes(name)) return name;

  const known = names.length > 0 ? `This match has ${names.join(', ')}.` : 'Nobody has joined this match.';
  if (wanted !== undefined) throw new ScorebookError('fumen.unknown-player', `There is no player ${wanted}. ${known}`);
  throw new ScorebookError('fumen.player-needed', `Fumen holds one player's game, so name the player. ${known}`);
}

/** The page, or the reason why there can be none. */
function pageOf({ field, falling }: Player, cells: readonly Cell[]): EncodePage | string {
  if (field.rows.length > rows || cells.some(([, y]) => y >= rows)) return `fumen holds only ${rows} rows`;
  const type = pieces.find(piece => piece === falling?.stone);
  const rotation = rotations[falling?.rotation ?? 0];
  if (!type || !rotation) return `fumen has no stone ${falling?.stone}`;

  // Fumen places a piece by its centre of rotation.
  const atOrigin = new Mino(type, rotation, 0, 0).positions().map(({ x, y }): Cell => [x, y]);
  const operation = { type, rotation, x: leftOf(cells) - leftOf(atOrigin), y: bottomOf(cells) - bottomOf(atOrigin) };
  const blocks = field.rows.toReversed().join('').replaceAll('.', '_').replaceAll('G', 'X');
  return { field: Field.create(blocks), operation };
}
