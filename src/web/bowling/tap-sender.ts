import { BehaviorSubject, firstValueFrom, from, timeout, timer } from 'rxjs';
import { pauseAfter } from '../../client/retry.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { mayPass } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { hostToken, operatorToken } from '../browser/tokens.js';
import { dropTaps, restoreTaps, saveTap, taps } from './tap-store.js';
import { commandOf, sameLine, takesBack, unanswered, type Answer, type Tap } from './taps.js';

const viewPatienceMs = 15_000;

/** Why taps are not getting through, for as long as they are not. */
export const holdUp = new BehaviorSubject<unknown>(undefined);

let sending = false;

/** Sends taps one at a time, on whichever page of the app is open, until each has an answer. */
export function sendTaps(): void {
  restoreTaps();
  taps.subscribe(() => queueMicrotask(() => void drain()));
}

async function drain(): Promise<void> {
  if (sending) return;
  sending = true;
  let failures = 0;
  for (let tap; (tap = unanswered(taps.value)[0]);) {
    if (!tap.sent) saveTap({ ...tap, sent: true });
    try {
      record(tap.id, await answerTo(tap));
      failures = 0;
      holdUp.next(undefined);
    } catch (error) {
      holdUp.next(error);
      await firstValueFrom(timer(pauseAfter(++failures)));
    }
  }
  holdUp.next(undefined);
  sending = false;
}

/** It rejects when the tap should be sent again. */
async function answerTo(tap: Tap): Promise<Answer> {
  const { game, id: commandId } = tap;
  const token = hostToken(game).value ?? operatorToken.value ?? undefined;
  try {
    return { revision: (await client.send(game, commandOf(tap), { token, commandId })).revision };
  } catch (error) {
    if (!(error instanceof ScorebookError) || mayPass(error)) throw error;
    const refusal = { code: error.code, message: error.message };
    if (!error.code.startsWith('bowling.')) return { revision: 0, refusal };
    const { revision } = await firstValueFrom(from(client.view(game)).pipe(timeout(viewPatienceMs)));
    return { revision, refusal };
  }
}

function record(id: string, answer: Answer): void {
  const tap = taps.value.find(each => each.id === id);
  if (!tap) return;
  const next = taps.value.find(each => sameLine(each, tap) && each.order > tap.order);
  // The scorer took this ball back, so its Undo must not remove the one that another scorer entered in its place.
  if (answer.refusal && next && takesBack(next, tap)) return dropTaps([tap, next]);
  saveTap({ ...tap, answer });
}
