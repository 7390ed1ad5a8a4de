import { BehaviorSubject } from 'rxjs';
import { hasCode } from '../../errors/scorebook-error.js';

/** Counts the times that the server was found to lack what the page had shown. The page then starts afresh. */
export const timesWentBack = new BehaviorSubject(0);

/** Says whether this is that failure, and so is seen to. */
export function startsAfresh(error: unknown): boolean {
  const isSo = hasCode(error, 'game.went-back');
  if (isSo) timesWentBack.next(timesWentBack.value + 1);
  return isSo;
}
