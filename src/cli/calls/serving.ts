import { Option, type Command } from 'commander';
import { examples, numberFrom, wholeNumber } from '../options.js';
import type { Session } from '../session.js';

export function declareServing(program: Command, session: Session): void {
  program
    .command('serve')
    .description('serve the page and the API')
    .option('--lan', 'let other computers on the network connect')
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <port>', 'the port, or 0 for any that is free', port, 7300)
    .option('--cors <origin>', "let that site's pages read; repeatable", another)
    .addOption(new Option('--rate-limit <on|off>', 'whether to limit rates').choices(['on', 'off']).default('on'))
    .option('--public-url <url>', 'the address that others use, behind a proxy')
    .option('--replace-secret', "make this secret the store's own, which voids every token")
    .addHelpText('after', examples('serve', 'serve --lan --port 8080'))
    .action(async (flags: Parameters<typeof import('../serve.js').serve>[1]) => {
      await (await import('../serve.js')).serve(session.settings, flags);
    });
}

function port(text: string): number {
  wholeNumber(text);
  return numberFrom(0, 65_535)(text);
}

function another(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
