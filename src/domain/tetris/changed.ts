// Nearly every event copies a match, a player and a falling stone. V8 spreads an object that came from a spread about ten times as slowly as it builds
// a literal, which would make up a third of a replay, so their fields are named.
import type { Falling, Match, Player } from './match.js';

export function changedMatch(match: Match, players: Match['players'], time: number): Match {
  const { version, settings, rules, status, kept, seatsGiven, stonesDealt, beginsAt, ending, abandonedFor, disputes } =
    match;
  return {
    version,
    settings,
    rules,
    status,
    players,
    kept,
    seatsGiven,
    stonesDealt,
    time,
    beginsAt,
    startedAt: match.startedAt,
    wait: match.wait,
    ending,
    rulings: match.rulings,
    seatedByRuling: match.seatedByRuling,
    abandonedFor,
    disputes,
  };
}

export function changedPlayer(from: Player, changes: Partial<Player>): Player {
  const copy: Player = {
    name: from.name,
    seat: from.seat,
    field: from.field,
    falling: from.falling,
    number: from.number,
    queue: from.queue,
    hold: from.hold,
    holdUsed: from.holdUsed,
    score: from.score,
    lines: from.lines,
    streak: from.streak,
    difficult: from.difficult,
    locks: from.locks,
    attack: from.attack,
    incoming: from.incoming,
    target: from.target,
    time: from.time,
    out: from.out,
    connection: from.connection,
    conduct: from.conduct,
  };
  return Object.assign(copy, changes);
}

export function changedStone(from: Falling, changes: Partial<Falling>): Falling {
  const { stone, rotation, x, y, since, kick, lowest, resets, lifts } = from;
  return Object.assign({ stone, rotation, x, y, since, kick, lowest, resets, lifts }, changes);
}
