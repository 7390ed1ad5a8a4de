import type { AggregateState } from '../../commands/aggregate.js';
import type { Guard } from '../../commands/handler.js';
import type { Request } from '../../commands/pending-commit.js';
import type { BowlingCommand } from '../../domain/bowling/commands.js';
import { bareTotal, frameDue, isUnattended } from '../../domain/bowling/line.js';
import { lineOf, type BowlingState } from '../../domain/bowling/state.js';
import { weekWith } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { LeagueReader } from './reader.js';
import { nameTypedIn, type TypedName } from './typed-names.js';

/**
 * Holds a command that is sent straight to a game against the leagues in which that game counts. It must not change two
 * of them, nor bring a slip of a name into one. Scoring needs no such look, and so costs nothing.
 */
export class DirectCommands implements Guard {
  constructor(
    private readonly leagues: LeagueReader,
    private readonly settleName: (typed: TypedName) => Promise<BowlingCommand>,
  ) {}

  concerns({ rulebook, revision, state }: AggregateState, { commands, via }: Request): boolean {
    if (rulebook.kind !== 'bowling' || revision < 0 || via === 'leftover') return false;
    return commands.some(command => isCorrection(state as BowlingState, command as BowlingCommand));
  }

  async check({ game }: AggregateState, request: Request, isNew: boolean): Promise<Request> {
    const names: string[] = [];
    for await (const { state } of this.leagues.heads()) if (weekWith(state, game) !== undefined) names.push(state.name);
    if (isNew && names.length > 1) throw sharedGame(game, names.sort(), request.commands[0] as BowlingCommand);

    const [league] = names;
    const { answers, via } = request;
    // An import takes its names as they stand.
    if (league === undefined || via) return request;
    const commands = (request.commands as readonly BowlingCommand[]).map(async command =>
      nameTypedIn(command) === undefined ? command : this.settleName({ league, game, command, answers }),
    );
    return { ...request, commands: await Promise.all(commands) };
  }
}

/** Whether a command would do more than score the game as it is bowled, or protest at it. */
function isCorrection(state: BowlingState, command: BowlingCommand): boolean {
  switch (command.type) {
    case 'RollBall':
    case 'RecordFrame': {
      const line = command.bowler === undefined ? undefined : lineOf(state, command.bowler);
      return line !== undefined && bareTotal(line) !== undefined;
    }
    case 'RecordTotal': {
      const line = lineOf(state, command.bowler);
      return line !== undefined && (line.written !== null || isUnattended(line));
    }
    case 'CorrectFrame': {
      const line = lineOf(state, command.bowler);
      // A finished line counts in its bowler's average, though others bowl on.
      if (!line || !frameDue(line, state.settings)) return true;
      const balls = line.frames[command.frame - 1] ?? [];
      const isUndo = command.balls.length < balls.length;
      return (
        !isUndo || !balls.slice(0, command.balls.length).every((ball, at) => ball.pins === pinsOf(command.balls[at]))
      );
    }
    case 'StartBowling':
    case 'OpenDispute':
    case 'ResolveDispute':
      return false;
    default:
      return true;
  }
}

function pinsOf(ball: number | { readonly pins?: number } | undefined): number | undefined {
  return typeof ball === 'number' ? ball : ball?.pins;
}

function sharedGame(game: string, leagues: readonly string[], { type }: BowlingCommand): ScorebookError {
  const problem = `Game ${game} counts in ${leagues.join(' and ')}, and a correction may change only one league.`;
  const advice = [
    'Send it through that league, on its page or with leagues.correct. The league then has a copy of its own.',
  ];
  if (type === 'RecordTotal' || type === 'CorrectFrame')
    advice.push('In the terminal, use "scorebook league correct".');
  if (type === 'AbandonGame') advice.push('To take it out of one league, use "scorebook league release".');
  return new ScorebookError('league.shared-game', [problem, ...advice].join(' '));
}
