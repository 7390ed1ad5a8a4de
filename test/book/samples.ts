import { readFileSync } from 'node:fs';
import type { AccessMode } from '../../src/runtime/operation.js';
import { pins } from '../projections/pins.js';
import { firstNight, signed, startDuos } from '../server/duos.js';
import { bowling, roll, serveInProcess } from '../server/serving.js';

const sheet = new Uint8Array(readFileSync('examples/league-night.csv'));
const lines = [
  { bowler: 'Ann', team: 'Pin Pals' },
  { bowler: 'Cy', team: 'Gutter Kings' },
];
const lanes = { week: 2, team: 'Pin Pals', number: 1, lines };

/** A served book with something for every operation to work on, and a token for everyone who might call one. */
export async function furnished(access: AccessMode = 'open') {
  let later = 0;
  // Its matches stand still, and its grants expire when the test says so.
  const clock = { now: () => Date.now() + later, setTimeout: () => 0, clearTimeout() {} };
  const served = await serveInProcess({ access }, { clock, projections: [pins] });
  const { book, operatorToken } = served;
  const secretary = await startDuos(served);
  await book.leagues.recap('Duos', firstNight);
  const rival = await book.leagues.start({ name: 'Others' });
  const laneLink = await book.leagues.token('Duos', { week: 2, team: 'Pin Pals' });
  const lane = await book.leagues.openLanes('Duos', lanes, { token: laneLink });
  await book.send(lane.game, roll(7));
  await book.leagues.send('Duos', { type: 'AdjustPoints', team: 'Pin Pals', week: 1, points: 1, ...signed });
  const [amendment] = await book.leagues.amendments('Duos');

  const match = await book.create({ type: 'HostMatch', players: 2, invited: ['Ann', 'Ben'] });
  const [ann] = await book.invitations(match.game);
  await book.join(match.game, 'Ann', { token: ann.token });
  await book.send(match.game, { type: 'AbandonGame', reason: 'Ben is late' });
  const stranger = await book.create(bowling);

  const unwanted = await book.create(bowling);

  const grant = (role, expires?: string) =>
    book.grants.create({ role, label: role, expires, league: role === 'secretary' ? 'Duos' : undefined });
  const [expired, revoked, spare] = [await grant('operator', '1h'), await grant('operator'), await grant('secretary')];
  await book.grants.revoke(revoked.id);
  later = 3_600_000;

  const tokens = {
    guest: undefined,
    forger: 'operator.AAAA',
    expired: expired.token,
    revoked: revoked.token,
    stranger: stranger.token,
    member: (await grant('member')).token,
    player: ann.token,
    matchHost: match.token,
    laneHost: lane.token,
    lane: laneLink,
    otherLane: await book.leagues.token('Duos', { week: 1, team: 'Pin Pals' }),
    secretary,
    grantedSecretary: (await grant('secretary')).token,
    otherSecretary: rival.token,
    operator: operatorToken,
  };

  const [game, name] = [lane.game, 'Duos'];
  /** The arguments of a call of each method that is good from someone who may make it. */
  const calls = {
    access: [],
    audit: [game],
    auditFile: [sheet],
    create: [bowling],
    describeSheet: [sheet],
    projection: ['pins', { where: { key: { from: 'A' } }, limit: 2 }],
    projections: [],
    display: ['Lane 4'],
    evidence: [game],
    export: [game],
    find: [game.slice(0, 8)],
    hide: [unwanted.game, { reason: 'An abusive name' }],
    import: [sheet],
    importExamples: [],
    invitations: [match.game],
    league: [name],
    list: [],
    log: [game],
    changes: [game, { from: 0, to: 1 }],
    next: [match.game],
    placesByWeek: [],
    publicKey: [],
    receipt: [game],
    send: [game, roll(0)],
    series: [game],
    seriesEvidence: [game],
    seriesReceipt: [game],
    standings: [],
    standingsMoments: [],
    unhide: [unwanted.game],
    view: [game],
    'grants.create': [{ role: 'secretary', league: name, label: 'A helper' }],
    'grants.list': [{ league: name }],
    'grants.replace': [stranger.game],
    'grants.revoke': [spare.id],
    'grants.revokeAll': [],
    'leagues.amendments': [name],
    'leagues.audit': [name],
    'leagues.bowler': [name, 'Ann'],
    'leagues.changes': [name, amendment],
    'leagues.closeWeek': [name, 3],
    'leagues.correct': [name, game, { type: 'AmendGame', title: 'Lanes 1 and 2', ...signed }],
    'leagues.evidence': [name],
    'leagues.export': [name],
    'leagues.games': [name],
    'leagues.import': [name, new TextEncoder().encode('name,team,week,game,total\nAnn,Pin Pals,3,1,100\n')],
    'leagues.leagueOf': [game],
    'leagues.linesOf': [game],
    'leagues.lineUps': [name, 1],
    'leagues.list': [],
    'leagues.match': [name, 'Pin Pals'],
    'leagues.moments': [name],
    'leagues.openLanes': [name, lanes],
    'leagues.protests': [name],
    'leagues.recap': [name, firstNight],
    'leagues.receipt': [name],
    'leagues.record': [name],
    'leagues.rules': [name],
    'leagues.send': [name, { type: 'EnterTeam', team: 'Latecomers' }],
    'leagues.start': [{ name: 'Trios' }],
    'leagues.take': [name, {}],
    'leagues.token': [name],
  };
  return { ...served, tokens, calls, game };
}

/** The method that a name such as `leagues.lineUps` stands for. */
export const methodOf = (book, name: string) => name.split('.').reduce((group, part) => group[part], book);

/** What a call gave, or how it was refused. */
export const outcomeOf = (call: PromiseLike<unknown>) =>
  Promise.resolve(call).then(
    result => ({ result, code: undefined, message: undefined }),
    ({ code, message }) => ({ result: undefined, code, message }),
  );
