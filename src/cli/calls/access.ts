import { Argument, type Command } from 'commander';
import { renderUnicodeCompact } from 'uqr';
import type { Book } from '../../book/book.js';
import { hasCode } from '../../errors/scorebook-error.js';
import type { Grant } from '../../services/access/grant.js';
import { table } from '../drawing/layout.js';
import type { Style } from '../drawing/style.js';
import { wrongUsage } from '../failures.js';
import { linkBase, withPublicUrl, type LinkFlags } from '../links.js';
import { examples } from '../options.js';
import type { Session } from '../session.js';

const roles = ['secretary', 'member', 'operator'] as const;

interface GrantFlags extends LinkFlags {
  readonly label: string;
  readonly league?: string;
  readonly expires?: string;
  readonly qr?: boolean;
}

export function declareAccess(program: Command, session: Session): void {
  const access = program
    .command('access')
    .description('give, list and end the grants that links and tokens belong to')
    .addHelpText(
      'after',
      examples(
        `access grant secretary --league Thursday --label "Kim's laptop" --expires 30d`,
        'access grant member --label "Front desk" --qr',
        'access list',
        'access revoke 3f9c2a7be01d',
      ),
    );

  withPublicUrl(access.command('grant'))
    .description('make a grant, and print its link, which is not shown again')
    .addArgument(new Argument('<role>', 'what it may do').choices(roles))
    .requiredOption('--label <label>', 'who or what has it; histories show it to all who can read them')
    .option('--league <league>', "a secretary's league")
    .option('--expires <time>', 'how long it lasts, such as 30d or 12h')
    .option('--qr', 'print the link as a QR code too')
    .action(async (role: (typeof roles)[number], { label, league, expires, qr, ...flags }: GrantFlags) => {
      const base = await linkBase(session, flags);
      await existingBook(session).catch((error: unknown) => {
        if (!hasCode(error, 'store.missing')) throw error;
        session.note('There was no store here, so this grant is for a new one.');
      });
      const granted = await (await session.book()).grants.create({ role, label, league, expires });
      const page = granted.league === undefined ? '' : `leagues/${encodeURIComponent(granted.league)}`;
      const link = new URL(`${page}#${role}=${granted.token}`, base).href;
      await session.show({ ...granted, link }, ({ id, token, expiresAt }) => [
        `Grant ${id}${expiresAt ? `, until ${expiresAt.slice(0, 10)}` : ''}. Whoever has its link or its token can use it.`,
        `Link: ${link}`,
        `Token: ${token}`,
        ...(qr ? renderUnicodeCompact(link).split('\n') : []),
      ]);
    });

  access
    .command('list')
    .description('list the grants that stand')
    .option('--league <league>', "only this league's")
    .option('--game <game>', "those of this game's host and players")
    .action(async ({ league, game }: { league?: string; game?: string }) => {
      const book = await existingBook(session);
      await session.show(await book.grants.list({ league, game: game && (await book.find(game)) }), drawGrants);
    });

  access
    .command('revoke')
    .description('end a grant on every server within two seconds')
    .argument('[id]')
    .option('--all', 'end every grant, and every link of every game; the key of receipts stays')
    .action(async (id: string | undefined, { all }: { all?: boolean }) => {
      if ((id === undefined) === !all) throw wrongUsage('Give one thing to revoke: the id of a grant, or --all.');
      const { grants } = await existingBook(session);
      if (id !== undefined) return session.show(await grants.revoke(id), ({ label }) => [`Revoked: ${label}.`]);
      await grants.revokeAll();
      const advice = 'Every link and token is void. "scorebook access grant operator" gives a new one.';
      return session.show({ ok: true }, () => [advice]);
    });

  withPublicUrl(access.command('replace'))
    .description("end a game's scorer's or host's link, for all its series, and print a new one")
    .argument('<game>')
    .action(async (name: string, flags: LinkFlags) => {
      const [base, { book, game }] = [await linkBase(session, flags), await session.find(name)];
      const token = await book.grants.replace(game);
      await session.show({ game, token, link: new URL(`games/${game}#host=${token}`, base).href }, ({ link }) => [
        link,
      ]);
    });
}

/** To hear in the wrong folder that a link is revoked would be false comfort. */
async function existingBook(session: Session): Promise<Book> {
  return session.isRemote ? session.book() : (await session.existingStore()).book;
}

function drawGrants(grants: readonly Grant[], style: Style): string[] {
  if (grants.length === 0) return ['No grant stands.'];
  return table(
    grants,
    [
      { heading: 'Id', cell: ({ id }) => id },
      { heading: 'Role', cell: ({ role }) => role },
      { heading: 'Label', cell: ({ label }) => label },
      { heading: 'League', cell: ({ league }) => league ?? null },
      { heading: 'Given by', cell: ({ createdBy }) => createdBy },
      { heading: 'Expires', cell: ({ expiresAt }) => expiresAt?.slice(0, 10) ?? null },
    ],
    style,
  );
}
