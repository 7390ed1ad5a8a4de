import assert from 'node:assert';
import fc from 'fast-check';
import { ScorebookError, type LeagueChange, type Scorebook } from '../../../src/index.js';
import { plans, rivals } from './acts.js';
import { leagues, type Club } from './club.js';
import * as invariants from './invariants.js';
import type { Act, Options, Plan } from './plan.js';
import { linesIn, read, type Reading } from './reading.js';
import type { Failure } from './store.js';

const { expectSame } = invariants;

/** What is known between steps. */
export interface Model {
  reading: Reading;
  steps: number;
  /** How often each thing came about, over all stories, which shows that they reach what they are meant to. */
  readonly seen: Map<string, number>;
}

type Step = fc.AsyncCommand<Model, Club>;
type Outcome = { value?: unknown; code?: string };

const note = ({ seen }: Model, what: string) => seen.set(what, (seen.get(what) ?? 0) + 1);
const changesOf = ({ value }: Outcome) => (value as { changes?: LeagueChange[] } | undefined)?.changes;

/** A refusal is an outcome, and any other error a fault. Each question about a name or a line-up gets its first answer. */
async function attempt(act: Act, book: Scorebook, options: Options): Promise<Outcome> {
  try {
    return { value: await act.perform(book, options) };
  } catch (error) {
    if (!(error instanceof ScorebookError)) throw error;
    const asked = ['league.doubtful-name', 'league.line-up'].includes(error.code) ? (error.questions ?? []) : [];
    const open = asked.filter(({ id }) => options.answers?.[id] === undefined);
    if (open.length === 0) return { code: error.code };
    const answers = Object.assign({}, options.answers, ...open.map(({ choices }) => choices[0].options.answers));
    return attempt(act, book, { ...options, answers });
  }
}

function step(story: string, run: (model: Model, club: Club, actor: string) => Promise<void>): Step {
  return {
    check: () => true,
    toString: () => `\n  ${story}`,
    run(model, club) {
      club.letAMinutePass();
      return run(model, club, `step ${++model.steps}`);
    },
  };
}

/** Reads the club again, and checks all that must hold after any acts. It gives their entries in the record. */
async function settle(model: Model, club: Club, acts: Act[], actors: string[]) {
  const before = model.reading;
  const others = leagues.filter(name => acts.every(({ league }) => league !== name));
  const after = await read(club.book, Object.fromEntries(others.map(name => [name, before[name]])));
  model.reading = after;
  invariants.expectOwnGames(after);
  expectSame(invariants.straysIn(club, after), [], 'no game is left astray');
  const entries = [];
  for (const name of leagues) {
    if (others.includes(name)) {
      expectSame(await club.book.league(name), before[name].table, 'an act changes nothing in another league');
      continue;
    }
    await invariants.expectOneAnswer(club, name, after[name]);
    entries.push(...(await invariants.expectRecorded(club.book, name, [before[name], after[name]], actors)));
    invariants.expectFairPoints(after[name]);
    invariants.expectFairTitle(club, name, after[name]);
    if (!after[name].table.rules.handicapsStand) invariants.expectNaiveFigures(club, name, after[name]);
    else if (acts.every(({ rule }) => !rule)) invariants.expectAveragesToStand(before[name], after[name]);
    if (after[name].table.champion) note(model, 'a champion');
    if (linesIn(after[name]).some(({ kind, finished }) => kind === 'shared' && finished)) note(model, 'a shared line');
  }
  if (entries.length > 0) note(model, 'entries in the record');
  return entries;
}

const alone = (plan: Plan, server: number) =>
  step(`${plan.story} on server ${server}`, async (model, club, actor) => {
    const before = model.reading;
    const act = plan.prepare(club, before);
    if (!act) return;
    const { book } = club.servers[server];
    const stored = club.disk.log.length;
    const preview = act.hasPreview ? await attempt(act, book, { actor, dryRun: true }) : undefined;
    expectSame(club.disk.log.length, stored, 'a preview stores nothing');
    const outcome = await attempt(act, book, { actor });
    note(model, outcome.code ?? 'accepted');
    if (!outcome.code) note(model, `accepted: ${plan.story.split(' {')[0]}`);
    if (act.isForbidden) assert(outcome.code, 'An act that is forbidden was accepted.');
    if (preview) expectSame(outcome, preview, 'an act does what its preview said');
    if (preview && outcome.code) return expectSame(club.disk.log.length, stored, 'a refused act stores nothing');
    if (act.league && !outcome.code) act.rule?.(club.rulings.get(act.league)!);

    const [entry] = await settle(model, club, [act], [actor]);
    if (!outcome.code) act.check?.(model.reading);
    const changes = changesOf(outcome);
    if (!act.league || !changes) return;
    invariants.expectChangesTrue(changes, before[act.league], model.reading[act.league]);
    if (entry) expectSame(await book.leagues.changes(act.league, entry), changes, 'the record says what the act said');
  });

/** Ids may differ between two stores that hold the same. */
const withoutIds = (reading: Reading) =>
  JSON.stringify(leagues.map(name => reading[name].sheets.map(({ teams, bowlers }) => [teams, bowlers])));

const cutOff = (plan: Plan, server: number, failure: Failure, isDoneAgain: boolean) =>
  step(
    `${plan.story} on server ${server}, cut off ${JSON.stringify(failure)} and ${isDoneAgain ? 'done again' : 'given up'}`,
    async (model, club, actor) => {
      const act = plan.prepare(club, model.reading);
      if (!act?.isRepeatable) return;
      const again = isDoneAgain || act.rule !== undefined;
      const twin = again ? await club.twin() : undefined;
      try {
        club.servers[server].connection.failure = { ...failure };
        let outcome = await attempt(act, club.servers[server].book, { actor });
        if (outcome.code?.startsWith('store.')) note(model, 'cut off');
        if (failure.kills) await club.restart(server);
        club.servers[server].connection.failure = undefined;
        club.letAMinutePass();
        // Whoever reads the list meanwhile clears away the new games of an act that was cut off.
        if (failure.after % 2 === 1) await club.book.list();
        if (again) outcome = await attempt(act, club.servers[server].book, { actor });
        if (act.league && !outcome.code) act.rule?.(club.rulings.get(act.league)!);
        await settle(model, club, [act], [actor]);
        if (!twin) return;

        expectSame(
          outcome.code,
          (await attempt(act, twin.book, { actor })).code,
          'it is answered as it would have been',
        );
        const uncut = await read(twin.book);
        expectSame(
          withoutIds(model.reading),
          withoutIds(uncut),
          'a step that is done again equals one that was not cut off',
        );
        const live = ({ list }: Reading) => list.filter(({ status }) => status !== 'abandoned').length;
        assert(live(model.reading) <= live(uncut), 'A step that was cut off and done again left more games.');
      } finally {
        await twin?.close();
      }
    },
  );

const race = (both: Plan[], delays: number[][]) =>
  step(`at once: ${both.map(({ story }) => story).join(' and ')}`, async (model, club, actor) => {
    const acts = both.map(plan => plan.prepare(club, model.reading));
    // The second calculation needs to know in which order rulings came.
    if (!acts.every(act => act !== undefined) || acts.some(act => act.rule !== undefined)) return;
    const actors = acts.map((_, server) => `${actor} on server ${server}`);
    for (const [server, { connection }] of club.servers.entries()) connection.delays = delays[server];
    const outcomes = await Promise.all(
      acts.map((act, at) => attempt(act, club.servers[at].book, { actor: actors[at] })),
    );
    for (const { connection } of club.servers) connection.delays = [0];
    note(model, 'races');
    if (both[0] === both[1])
      expectSame(outcomes[0].code, outcomes[1].code, 'two devices that do the same are told the same');
    await settle(model, club, acts, actors);
    const lines = leagues.flatMap(name =>
      model.reading[name].matches.map(({ sides }) => sides.flatMap(it => it.lines)),
    );
    const opened = new Set(outcomes.map(({ value }) => value).filter(value => typeof value === 'string'));
    for (const match of lines) {
      const numbers = [...opened].flatMap(game => match.find(line => line.game === game)?.number ?? []);
      expectSame([...new Set(numbers)], numbers, 'two phones get one game');
    }
  });

const server = fc.nat(1);
const failure = fc.record({ after: fc.nat(11), losesReply: fc.boolean(), kills: fc.boolean() });
const delays = fc.array(fc.nat(2), { minLength: 1, maxLength: 4 });

export const steps = fc.oneof(
  { weight: 14, arbitrary: fc.tuple(plans, server).map(given => alone(...given)) },
  { weight: 3, arbitrary: fc.tuple(plans, server, failure, fc.boolean()).map(given => cutOff(...given)) },
  { weight: 3, arbitrary: fc.tuple(rivals, fc.tuple(delays, delays)).map(given => race(...given)) },
  { weight: 1, arbitrary: server.map(at => step(`server ${at} restarts`, (_, club) => club.restart(at))) },
);
