import { isRefusal, refuse, type Decision, type Refusal } from '../decider.js';
import { lookAlike } from '../names.js';
import type { AdmitBowler, AmendGame, Details, ReplaceBowler, StartBowling, WithdrawBowler } from './commands.js';
import type { BowlingEvent } from './events.js';
import { frameDue, isUnattended, type Line } from './line.js';
import { bowlerFields, gameFields, mostBowlers, pick, settingsFrom } from './settings.js';
import { lineOf, namedLine, type BowlingState } from './state.js';

export function start(command: StartBowling): Decision<BowlingEvent> {
  const bowlers = command.bowlers
    .map(entry => (typeof entry === 'string' ? { name: entry } : entry))
    .map(({ name, handicap = 0, team = false, absent, vacant, ...more }) => ({
      name,
      handicap,
      team,
      ...pick(more, ['teamName', 'opponent']),
      ...(absent && { absent }),
      ...(vacant && { vacant }),
    }));
  const twice = bowlers.find(({ name }, index) => bowlers.findIndex(other => other.name === name) < index);
  if (twice) return duplicate(twice.name);
  // These three are recorded only if they were given: see `LeagueDetails`.
  const { week: _week, set: _set, match: _match, ...settings } = settingsFrom(command);
  return [{ type: 'BowlingStarted', data: { bowlers, ...settings, ...pick(command, ['week', 'set', 'match']) } }];
}

export function withdraw(state: BowlingState, command: WithdrawBowler): Decision<BowlingEvent> {
  const { bowler, reason, by } = command;
  const line = namedLine(state, bowler);
  if (isRefusal(line)) return line;
  if (isUnattended(line)) return unattended(line, 'To change what the line counts, record a total.');
  if (line.frames.length > 0 && !frameDue(line, state.settings)) return finished(line);
  return [{ type: 'BowlerWithdrawn', data: { bowler, ...pick(command, ['total']), reason, by } }];
}

export function admit(state: BowlingState, command: AdmitBowler): Decision<BowlingEvent> {
  const { bowler, reason, by } = command;
  const line = lineOf(state, bowler);
  if (line?.vacant) return unattended(line, 'Replace it with whoever has come.');
  if (line && !isUnattended(line)) return refuse('bowling.duplicate-name', `${bowler} is already in this game.`);
  if (!line && isTaken(state, bowler)) return duplicate(bowler);
  if (!line && state.lines.length >= mostBowlers) {
    return refuse('bowling.full', `A game has at most ${mostBowlers} bowlers. ${bowler} can replace one of them.`);
  }
  return [{ type: 'BowlerAdmitted', data: { bowler, ...pick(command, ['handicap', 'teamName']), reason, by } }];
}

export function replace(state: BowlingState, command: ReplaceBowler): Decision<BowlingEvent> {
  const { bowler, name, reason, by } = command;
  const line = namedLine(state, bowler);
  if (isRefusal(line)) return line;
  if (isTaken(state, name)) return duplicate(name);
  if (!isUnattended(line) && !frameDue(line, state.settings)) return finished(line);
  return [{ type: 'BowlerReplaced', data: { bowler, name, ...pick(command, ['handicap']), reason, by } }];
}

export function amendGame(state: BowlingState, command: AmendGame): Decision<BowlingEvent> {
  const { bowler, reason, by } = command;
  const line = bowler === undefined ? undefined : namedLine(state, bowler);
  if (line && isRefusal(line)) return line;
  const fields = [...gameFields, ...bowlerFields].filter(field => command[field] !== undefined);
  if (fields.length === 0) {
    const choice = `${gameFields.join(', ')}, or a bowler with ${bowlerFields.join(', ')}`;
    return refuse('bowling.nothing-to-amend', `Say what to amend: ${choice}.`);
  }
  const personal = bowlerFields.find(field => command[field] !== undefined);
  if (personal && !line) return refuse('bowling.bowler-needed', `Say which bowler's ${personal} to amend.`);

  const present: Details = { ...state.settings, ...line };
  const changed = fields.filter(field => command[field] !== present[field]);
  const was = pick(present, changed);
  const now = pick(command, changed);
  if (now.name !== undefined && isTaken(state, now.name, line)) return duplicate(now.name);
  if (line && line.frames.length > 0 && (now.absent || now.vacant)) {
    return refuse('bowling.has-bowled', `${line.name} has bowled in this game. A bowler who leaves is withdrawn.`);
  }
  if (changed.length === 0) return [];
  return [{ type: 'GameAmended', data: { ...pick(command, ['bowler', 'thisGameOnly']), was, now, reason, by } }];
}

export function unattended({ name, absent, vacant }: Line, advice: string): Refusal {
  const why = vacant ? 'is a vacant line' : absent ? 'is absent' : 'has left this game';
  return refuse('bowling.not-bowling', `${name} ${why}. ${advice}`);
}

function finished({ name }: Line): Refusal {
  return refuse('bowling.game-over', `${name} has finished, and the line stands. A wrong name can be amended.`);
}

function isTaken({ lines }: BowlingState, name: string, except?: Line): boolean {
  return lines.some(line => line !== except && lookAlike(line.name, name));
}

function duplicate(name: string): Refusal {
  return refuse('bowling.duplicate-name', `Two bowlers are called ${name}. Give each a different name.`);
}
