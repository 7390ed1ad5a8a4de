import type { Command } from 'commander';
import type { SubscriptionStatus } from '../../services/feeds/subscription-service.js';
import { count } from '../../projections/count.js';
import { paragraphs, table } from '../drawing/layout.js';
import type { Style } from '../drawing/style.js';
import { examples } from '../options.js';
import type { Session } from '../session.js';

export function declareSubscriptions(program: Command, session: Session): void {
  const subscriptions = program
    .command('subscriptions')
    .description("list programs' subscriptions, with how far behind each is and what it has parked")
    .addHelpText('after', examples('subscriptions', 'subscriptions reset webhook --after now'))
    .action(async () => session.show(await (await session.openStore()).book.subscriptions(), drawSubscriptions));

  subscriptions
    .command('reset')
    .description('make a subscription begin again, whether it is running or not, and forget what it has parked')
    .argument('<name>')
    .option('--after <cursor>', 'start, now, or a cursor', 'start')
    .addHelpText('after', examples('subscriptions reset pin-count'))
    .action(async (name: string, { after }: { after: string }) => {
      await (await session.openStore()).book.resetSubscription(name, { after });
      const where = after === 'start' ? 'from the start' : after === 'now' ? 'from now' : `after ${after}`;
      await session.show({ name, after }, each => [`${each.name} goes on ${where}.`]);
    });

  subscriptions
    .command('retry')
    .description('have a subscription try its parked items again, now or when it next runs')
    .argument('<name>')
    .argument('[game]', "only this game's")
    .addHelpText('after', examples('subscriptions retry webhook', 'subscriptions retry webhook 4f2a'))
    .action(async (name: string, start: string | undefined) => {
      const { book } = await session.openStore();
      const games = await book.retrySubscription(name, { game: start && (await book.find(start)) });
      const told = games.length > 0 ? `will try ${count(games.length, 'parked game')} again` : 'has nothing parked';
      await session.show({ name, games }, each => [`${each.name} ${told}.`]);
    });

  subscriptions
    .command('remove')
    .description("forget a subscription's checkpoint, and end it if it is running")
    .argument('<name>')
    .addHelpText('after', examples('subscriptions remove webhook'))
    .action(async (name: string) => {
      await (await session.openStore()).book.removeSubscription(name);
      await session.show({ name }, each => [`${each.name} is removed.`]);
    });
}

function drawSubscriptions(statuses: readonly SubscriptionStatus[], style: Style): string[] {
  if (statuses.length === 0) return ['No subscriptions.'];
  const scope = ({ to, filter }: SubscriptionStatus): string =>
    [to, ...Object.entries(filter).map(pair => pair.join(' '))].join(', ');
  const rows = table<SubscriptionStatus>(
    statuses,
    [
      { heading: 'Subscription', cell: ({ name }) => name },
      { heading: 'To', cell: scope },
      { heading: 'Behind', cell: ({ behind }) => behind ?? '?', align: 'right' },
      { heading: 'Saved (UTC)', cell: ({ savedAt }) => savedAt?.slice(0, 19).replace('T', ' ') ?? null },
    ],
    style,
  );
  const problems = statuses.flatMap(({ name, problem }) => (problem === null ? [] : `${name}: ${problem}`));
  return paragraphs(rows, problems, ...statuses.map(drawParked));
}

function drawParked({ name, parked }: SubscriptionStatus): string[] {
  const lines = parked.map(({ game, revision, items, tries, problem, retrying }) => {
    const state = retrying ? 'to be tried again' : `${tries} ${tries === 1 ? 'try' : 'tries'}`;
    return `  Game ${game}, ${count(items, 'item')} from revision ${revision}, ${state}: ${problem}`;
  });
  return lines.length > 0 ? [`${name} has parked:`, ...lines] : [];
}
