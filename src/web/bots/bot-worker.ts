import { playSeat } from '../../bot/play.js';
import { connect } from '../../client/index.js';
import { messageOf } from '../../errors/scorebook-error.js';
import type { SeatedBot } from './bots.js';

addEventListener('message', ({ data: { bot, serverUrl } }: MessageEvent<{ bot: SeatedBot; serverUrl: string }>) => {
  playSeat(connect(serverUrl, { token: bot.token }), bot, bot).then(
    () => postMessage(null),
    (error: unknown) => postMessage(messageOf(error)),
  );
});
