import type { Command } from 'commander';
import { wrongUsage } from './failures.js';
import type { Session } from './session.js';

export interface LinkFlags {
  readonly publicUrl?: string;
}

const usual = 'http://127.0.0.1:7300';

export function withPublicUrl(command: Command): Command {
  return command.option(
    '--public-url <url>',
    `where people reach the server (default: the one of --server, or ${usual})`,
  );
}

/** The address to build links on. It ends in a slash. */
export async function linkBase(session: Session, { publicUrl }: LinkFlags): Promise<string> {
  const base = publicUrl ?? (session.isRemote ? await (await session.client()).shareUrl() : usual);
  if (/^https?:\/\//.test(base) && URL.canParse(base)) return base.replace(/\/*$/, '/');
  throw wrongUsage(`--public-url must be an http:// or https:// address, not ${base}.`);
}
