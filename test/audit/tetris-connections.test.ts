import { describe, expect, test } from 'vitest';
import { evolve } from '../../src/domain/tetris/evolve.js';
import { unhosted } from '../../src/domain/tetris/match.js';
import { describeTetris } from '../../src/projections/tetris/sentences.js';
import { auditOf, Recording } from '../domain/tetris/recording.js';

class Match extends Recording {
  constructor(settings = {}) {
    super({ rules: 'guideline', seed: 1, ...settings }, ['Ann', 'Ben']);
  }

  report(type: string, fields = {}) {
    const from = this.lines.length;
    this.send({ type, now: this.now, ...fields }, 'clock');
    return this.sentences.slice(from);
  }

  lose = (player = 'Ben', cause = 'dropped', silentMs = 0) =>
    this.report('ReportDisconnect', { player, cause, silentMs });
  regain = (player = 'Ben') => this.report('ReportReconnect', { player, steadyMs: 0 });

  after(ms: number) {
    this.now += ms;
    return this.report('EndWait');
  }

  get sentences() {
    let state = unhosted;
    return this.events.map(event => {
      const sentence = describeTetris(event, state);
      state = evolve(state, event);
      return sentence;
    });
  }

  async notes() {
    const { findings, warnings } = await auditOf(this.lines);
    expect(findings).toEqual([]);
    return warnings.slice(1).map(note => note.replace(/revisions? [\d, ]*\d/, 'revision N'));
  }
}

describe('a match that does not wait', () => {
  test('records a stall once, and the audit names the stones that locked in it', async () => {
    const match = new Match({ level: 15 });
    match.wait(2000);
    expect(match.lose('Ben', 'stalled', 1000)).toEqual(["Ben's connection stalled."]);
    expect(match.lose()).toEqual([]);
    expect(match.view.players.map(({ disconnected }) => disconnected)).toEqual([false, true]);
    match.wait(500);
    expect(match.regain()).toEqual(['Ben is back after 1.5 seconds.']);
    expect(match.regain()).toEqual([]);
    match.wait(1000);
    // At this level a stone locks about every 0.62 seconds.
    expect(await match.notes()).toEqual([
      "Ben's connection stalled at revision N, for 1.5 seconds. 3 stones locked meanwhile: stones 2 to 4.",
    ]);
  });

  test('shows a player who topped out while away', async () => {
    const match = new Match({ level: 15 });
    match.lose();
    expect(await match.notes()).toEqual([expect.stringContaining('and is not back yet')]);
    match.wait(20_000);
    expect(await match.notes()).toEqual([expect.stringMatching(/until Ben topped out\. \d+ stones locked meanwhile/)]);
    expect(match.regain()).toEqual([]);
  });
});

describe('with pauseOnDisconnect', () => {
  const waiting = () => new Match({ pauseOnDisconnect: true, level: 15 });

  test('play waits for the player, and resumes after a countdown with no played time lost', async () => {
    const match = waiting();
    match.wait(300);
    expect(match.lose().slice(-1)).toEqual(['The match waits up to 30 seconds for Ben.']);
    expect(() => match.send({ type: 'HardDrop', player: 'Ann' })).toThrow('resumes by itself');
    expect(match.after(29_999)).toEqual([]);
    expect(match.regain()).toEqual(['Ben is back after 30 seconds.', 'Play resumes in 3 seconds.']);
    expect(match.after(2999)).toEqual([]);
    expect(match.after(1)).toEqual(['The match resumes.']);
    expect(match.view).toMatchObject({ status: 'playing', time: 300, wait: null });
    expect(await match.notes()).toEqual([
      'The match was paused for 33 seconds at revision N. Players can study their fields in a pause.',
      "Ben's connection dropped at revision N, for 30 seconds. No stone locked meanwhile.",
    ]);
  });

  test('play goes on without a player who stays away', () => {
    const match = waiting();
    match.lose();
    expect(match.after(30_000)).toEqual(['Play resumes in 3 seconds, without Ben.']);
    expect(match.after(3000)).toEqual(['The match resumes.']);
  });

  test('one player causes two waits at most, which costs the other none', () => {
    const match = waiting();
    const statuses = ['Ben', 'Ben', 'Ben', 'Ann'].map(player => {
      match.lose(player);
      const { status } = match.view;
      match.regain(player);
      match.after(3000);
      return status;
    });
    expect(statuses).toEqual(['paused', 'paused', 'playing', 'paused']);
  });

  test("the host's pause is the host's to end, also one that began as a wait", () => {
    const match = waiting();
    match.lose();
    match.send({ type: 'PauseMatch' }, 'host');
    expect([...match.lose('Ann'), ...match.after(60_000)]).toEqual(["Ann's connection dropped."]);
    match.send({ type: 'ResumeMatch' }, 'host');
    expect(match.view.status).toBe('playing');
  });

  test('nobody waits on for a player who was removed', () => {
    const match = waiting();
    match.lose();
    match.send({ type: 'LeaveMatch', player: 'Ben' }, 'host');
    expect(match.after(0)).toEqual(['Play resumes in 3 seconds.']);
  });

  test('after a restart, play waits for everyone, and uses up the waits of nobody', async () => {
    const match = waiting();
    match.now += 600_000;
    expect(match.report('ReportRestart', { silentMs: 600_000 }).at(-1)).toContain('30 seconds for Ann and Ben');
    expect(match.regain('Ann')).toEqual(['Ann is back after 600 seconds.']);
    expect(match.view.wait?.players).toEqual(['Ben']);
    expect(match.regain().at(-1)).toBe('Play resumes in 3 seconds.');
    expect(match.aggregate.state).toMatchObject({
      players: [{ connection: { losses: 0 } }, { connection: { losses: 0 } }],
    });
    expect((await match.notes()).at(-1)).toContain("Ben's connection was lost with the server");
  });
});

test.each(['host', 'operator', 'local', 'seat:2'])('%s cannot report a lost connection', sender => {
  const report = { type: 'ReportDisconnect', player: 'Ben', cause: 'dropped', now: 0, silentMs: 0 };
  expect(() => new Match().send(report, sender)).toThrow('Only the match clock');
});
