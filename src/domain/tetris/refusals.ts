import { refuse, type Refusal } from '../decider.js';
import type { Status } from '../history.js';
import type { Match } from './match.js';

const byStatus: Readonly<Record<Status, Refusal>> = {
  waiting: refuse('tetris.not-started', 'The match has not started: it is still waiting for players.'),
  playing: refuse('tetris.started', 'The match has already started.'),
  paused: refuse('tetris.paused', 'The match is paused until the host resumes it.'),
  over: refuse('tetris.over', 'The match is over.'),
  abandoned: refuse('tetris.abandoned', 'The match was abandoned.'),
};

const waits = refuse('tetris.paused', 'The match is paused for a lost connection, and resumes by itself.');

export function unlessStatus({ status, wait }: Match, ...allowed: readonly Status[]): Refusal | undefined {
  if (allowed.includes(status)) return undefined;
  return wait ? waits : byStatus[status];
}

export function unknownPlayer({ players }: Match, name: string): Refusal {
  const known =
    players.length > 0 ? `It has ${players.map(each => each.name).join(', ')}.` : 'Nobody has joined it yet.';
  return refuse('tetris.unknown-player', `${name} is not in this match. ${known}`);
}
