import { Option, type Command } from 'commander';
import type { BotOptions } from '../../bot/play.js';
import { drawView } from '../drawing/view.js';
import { another, examples, number, numberFrom, wholeNumber } from '../options.js';
import type { Session } from '../session.js';

export function declareServing(program: Command, session: Session): void {
  program
    .command('serve')
    .description('serve the page and the API')
    .option('--lan', 'let other computers on the network connect')
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <port>', 'the port, or 0 for any that is free', port, 7300)
    .addOption(
      new Option(
        '--access <mode>',
        'who may read and start games (default: open on this computer or with --lan, else members)',
      ).choices(['open', 'members', 'private']),
    )
    .option('--cors <origin>', "let that site's pages read, and frame displays; repeatable", another)
    .addOption(new Option('--rate-limit <on|off>', 'whether to limit rates').choices(['on', 'off']).default('on'))
    .option('--public-url <url>', 'the address that others use, behind a proxy; it may have a path')
    .option(
      '--trust-proxy <address>',
      "believe this proxy's X-Forwarded-For; an IP address or range; repeatable",
      another,
    )
    .option('--replace-secret', "make this secret the store's own, and revoke every grant")
    .addHelpText('after', examples('serve', 'serve --lan --port 8080'))
    .action(async (flags: Parameters<typeof import('../serve.js').serve>[1]) => {
      session.requireLocal();
      await (await import('../serve.js')).serve(session.settings, flags);
    });

  program
    .command('bot')
    .description('seat a bot in a match on --server, with its invitation as --token; Ctrl-C makes it leave')
    .argument('<game>')
    .option('--name <name>', 'its name', 'Bot')
    .option('--speed <inputs>', 'inputs a second (default: 5)', number)
    .option('--stay', 'wait for every rematch, as it does anyway in a first-to set')
    .addHelpText('after', examples('bot 9c1e --server http://127.0.0.1:7300 --name Robo --speed 10'))
    .action(async (name: string, bot: Omit<BotOptions, 'signal' | 'token'>) => {
      const client = await session.client();
      const game = await client.find(name);
      const { playBot } = await import('../../bot/play.js');
      if (!session.json) session.note(`${bot.name} is joining match ${game}.`);
      const [{ token }, signal] = [session.settings, session.surroundings.interruption()];
      await session.show(await playBot(client, game, { ...bot, token, signal }), drawView);
    });
}

function port(text: string): number {
  wholeNumber(text);
  return numberFrom(0, 65_535)(text);
}
