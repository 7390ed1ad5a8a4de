import { auditHistory } from '../../../src/audit/history.js';
import { PendingCommit } from '../../../src/commands/pending-commit.js';
import { dueTime, emptyAggregate, playedTime } from '../../../src/commands/aggregate.js';
import { streamTypesWith } from '../../../src/games/stream-types.js';
import { viewOf } from './table.js';

const games = streamTypesWith();
/** A match written by the real write side, hashes and all, on a wall clock that moves only when told to. */
export class Recording {
  aggregate = emptyAggregate(
    'match',
    games.find(game => game.kind === 'tetris'),
  );
  now = Date.UTC(2026, 0, 1);
  lines = [];

  constructor(settings = {}, names = ['A']) {
    this.send({ type: 'HostMatch', players: names.length, ...settings });
    for (const player of names) this.send({ type: 'JoinMatch', player });
  }

  send(command, sender = 'local') {
    const commit = new PendingCommit(this.aggregate, this.now);
    commit.add({ commands: [command], sender });
    this.aggregate = commit.aggregate;
    this.lines.push(...commit.lines);
  }

  wait(ms) {
    const until = this.now + ms;
    while (this.now + dueTime(this.aggregate) - this.time <= until) {
      this.now += Math.max(0, dueTime(this.aggregate) - this.time);
      this.send({ type: 'Tick' }, 'clock');
    }
    this.now = until;
  }

  get time() {
    return playedTime(this.aggregate, this.now);
  }

  get view() {
    return viewOf(this.aggregate.state, this.aggregate.revision);
  }

  get events() {
    return this.lines.map(line => JSON.parse(line));
  }
}

export const auditOf = (lines, questions = {}) => auditHistory(games, { game: 'match', pages: [lines] }, questions);
