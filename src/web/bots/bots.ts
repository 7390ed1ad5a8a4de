import { Subject, type BehaviorSubject } from 'rxjs';
import { once } from '../browser/once.js';
import { client, serverUrl } from '../browser/server.js';
import { stored } from '../browser/stored.js';

export interface SeatedBot {
  readonly game: string;
  readonly name: string;
  /** Inputs a second. */
  readonly speed: number;
  readonly token: string;
}

/** Why a bot stopped before the end of its match. */
export const botFailures = new Subject<string>();

const running = new Set<string>();

export function botsOf(game: string): BehaviorSubject<readonly SeatedBot[]> {
  return stored<readonly SeatedBot[]>('sessionStorage', `bots.${game}`, []);
}

export async function addBot(game: string, name: string, speed: number): Promise<void> {
  const { token } = await once([game, 'bot', name], commandId => client.join(game, name, { commandId }));
  keepBot({ game, name, speed, token });
}

/** Makes a bot play from this tab, now and after a reload. */
export function keepBot(bot: SeatedBot): void {
  const bots = botsOf(bot.game);
  bots.next([...bots.value.filter(({ name }) => name !== bot.name), bot]);
  wakeBots(bot.game);
}

/** Each bot plays in a worker, whose timers keep their pace in a hidden tab, and whose thinking delays no frame. */
export function wakeBots(game: string): void {
  for (const bot of botsOf(game).value) {
    if (running.has(bot.token)) continue;
    running.add(bot.token);
    const worker = new Worker(new URL('./bot-worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data: failure }: MessageEvent<string | null>) => {
      worker.terminate();
      running.delete(bot.token);
      if (failure !== null) botFailures.next(`${bot.name} has stopped: ${failure}`);
    });
    worker.postMessage({ bot, serverUrl });
  }
}
