import { z } from 'zod';
import { whole } from '../../commands/fields.js';
import { secretarySchemas, startLeague, week } from '../../commands/league.js';
import type { BowlingCommand } from '../../domain/bowling/commands.js';
import type { LeagueCommand } from '../../domain/league/commands.js';
import { limits } from '../../domain/league/settings.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { ImportReport } from '../../files/import-report.js';
import { isHistory } from '../../history/file.js';
import type { LeagueChange } from '../../projections/league/view.js';
import { pathWith } from '../../runtime/wire.js';
import { action } from '../../runtime/operation.js';
import { Issuer } from '../../services/access/issuer.js';
import { secretary, secretaryOrHost } from '../access/league-rules.js';
import { operator } from '../access/rules.js';
import { Imports } from '../../services/files/imports.js';
import { openFile, uploads } from '../../services/files/uploads.js';
import { answers, checkedLater, commandId, dryRun, file, game, importOptions, league } from '../inputs.js';
import { StreamTypes } from '../../services/symbols.js';
import { LeagueReader } from '../../services/leagues/reader.js';
import { recapSchema, type Recap } from '../../services/leagues/recap.js';
import { LeagueService, type LeagueOutcome, type NewLeague } from '../../services/leagues/service.js';

export interface LeagueStarted extends LeagueOutcome {
  readonly name: string;
  readonly stream: string;
  /** The secretary's. */
  readonly token: string | undefined;
}

/** Each works the league's tables out afresh, to tell what it changed, and so counts as an audit does. */
const act = { options: { commandId, dryRun }, thread: 'tables', needs: { service: LeagueService } } as const;

/** An act that names bowlers may be refused with questions. */
const naming = { ...act, options: { ...act.options, answers } } as const;

const gamesToCount = z.strictObject({
  games: z
    .array(z.string())
    .readonly()
    .optional()
    .describe(
      "Ids, or enough of their start. Unless given, every official's game that names the league and never counted.",
    ),
  week: week.optional().describe('Overrides what the games say.'),
  number: whole(1, limits.games).optional().describe('The game of the night. It overrides what the games say.'),
});

/** Starts a league, and gives its secretary's token. */
export const start = action({
  args: [
    ['settings', checkedLater<NewLeague>(startLeague.omit({ type: true }).extend({ from: z.string().optional() }))],
  ],
  options: { commandId },
  access: operator,
  http: {
    route: 'POST /api/leagues',
    id: 'startLeague',
    body: 'settings',
    location: ({ name }: LeagueStarted) => pathWith('/api/leagues/:name', { name }),
  },
  thread: 'tables',
  needs: { service: LeagueService, leagues: LeagueReader, issuer: Issuer },
  run: async ({ settings, commandId }, { service, leagues, issuer }, { sender, actor }): Promise<LeagueStarted> => {
    // Browsers take such a name, as part of an address, for a folder.
    if (/^\s*\.\.?\s*$/.test(settings.name))
      throw new ScorebookError('command.invalid', "A league's name cannot be . or ..");
    const outcome = await service.start(settings, { sender, actor, commandId });
    const { stream, state } = await leagues.head(settings.name);
    return { name: state.name, stream, token: await issuer.withNewLeague(state.name), ...outcome };
  },
});

/** Changes a league's teams, schedule or rules, or records a ruling. */
export const send = action({
  ...naming,
  args: [league, ['command', checkedLater<LeagueCommand>(z.union(secretarySchemas))]],
  access: secretary,
  http: { route: 'POST /api/leagues/:name/commands', id: 'sendLeagueCommand', body: 'command', limit: 'audits' },
  run: ({ name, command, ...options }, { service }, { sender, actor }): Promise<LeagueOutcome> =>
    service.send(name, command, { ...options, sender, actor }),
});

/** Sends a bowling command to a game that counts, and tells what it changed in the league. */
export const correct = action({
  ...naming,
  args: [league, game, ['command', checkedLater<BowlingCommand>({ $ref: '#/components/schemas/AnyCommand' })]],
  access: secretaryOrHost,
  http: {
    route: 'POST /api/leagues/:name/games/:game/commands',
    id: 'correctLeagueGame',
    body: 'command',
    limit: 'audits',
  },
  run: ({ name, game, command, ...options }, { service }, { role, sender, actor }): Promise<LeagueOutcome> =>
    service[role === 'host' ? 'correctInPlace' : 'correct'](name, game, command, { ...options, sender, actor }),
});

/** Enters some teams' whole night as totals. If you send the same scores twice, they are stored once. */
export const recap = action({
  ...naming,
  args: [league, ['recap', checkedLater<Recap>(recapSchema)]],
  access: secretary,
  http: { route: 'POST /api/leagues/:name/recaps', id: 'enterRecap', body: 'recap', limit: 'audits' },
  run: ({ name, recap, ...options }, { service }, { sender, actor }): Promise<LeagueOutcome> =>
    service.recap(name, recap, { ...options, sender, actor }),
});

/** Makes stored games count in a league. */
export const take = action({
  ...naming,
  args: [league, ['selection', gamesToCount.default({})]],
  access: secretary,
  http: { route: 'POST /api/leagues/:name/games', id: 'takeGames', body: 'selection', limit: 'audits' },
  run: ({ name, selection, ...options }, { service }, { sender, actor }): Promise<LeagueOutcome> =>
    service.count(name, selection, { ...options, sender, actor }),
});

/** Stores a score sheet in a league, with its teams and pairings. */
const importSheet = action({
  args: [league, file],
  options: importOptions,
  access: secretary,
  http: { route: 'POST /api/leagues/:name/import', id: 'importIntoLeague', ...uploads },
  thread: 'pool',
  needs: { types: StreamTypes, leagues: LeagueReader, imports: Imports },
  async run(
    { name, file, ...options },
    { types, leagues, imports },
    call,
  ): Promise<ImportReport & { readonly changes: readonly LeagueChange[] }> {
    await leagues.head(name);
    const input = await openFile(types, file, call);
    if (await isHistory(input)) {
      throw new ScorebookError('access.forbidden', 'This is a history, which only the operator can import.');
    }
    return { changes: [], ...(await imports.report(input, { ...options, league: name }, call)) };
  },
});
export { importSheet as import };
