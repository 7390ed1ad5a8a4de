import { playSeat } from '../../bot/play.js';
import { Client } from '../../client/client.js';
import { projections } from '../../client/projections.js';
import { messageOf } from '../../errors/scorebook-error.js';
import type { SeatedBot } from './bots.js';

addEventListener('message', ({ data: bot }: MessageEvent<SeatedBot>) => {
  playSeat(new Client(new URL('/', location.origin), projections), bot, bot).then(
    () => postMessage(null),
    (error: unknown) => postMessage(messageOf(error)),
  );
});
