import { InvalidArgumentError, Option, type Command } from 'commander';
import { isCalendarDay, parseTime } from '../io/times.js';
import type { Session } from './session.js';

const shortTime = /^(\d{4}-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d)?)?( UTC)?$/;

/** Adds `--as-of`, which the action gets as `asOf`, ready for the library. It cannot be given with the `conflicts`. */
export function withAsOf(call: Command, session: Session, ...conflicts: string[]): Command {
  let understood: string | undefined;
  function read(text: string): string {
    understood = undefined;
    const exact = parseTime(text);
    if (exact) return exact;
    const time = endOf(text);
    const zone = text.endsWith('UTC') ? '' : ` in ${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
    understood = `As of the end of ${text}${zone}, which is ${time}.`;
    return time;
  }
  const help = 'as it stood then: an ISO time, or a local day or time, such as "2026-10-01 19:30"';
  return call
    .addOption(new Option('--as-of <time>', help).argParser(read).conflicts(conflicts))
    .hook('preAction', () => {
      if (understood) session.note(understood);
    });
}

/**
 * The last millisecond of a day, a minute or a second, so that all which happened in it is included. It is local unless
 * it ends in `UTC`, which is the zone of the times that `log` prints.
 */
function endOf(text: string): string {
  const [, day, minute = '23:59', second = ':59', utc] = shortTime.exec(text) ?? [];
  const time =
    day !== undefined && isCalendarDay(day) ? new Date(`${day}T${minute}${second}.999${utc ? 'Z' : ''}`) : undefined;
  if (time) return time.toISOString();
  throw new InvalidArgumentError(
    'It must be a day or a time, such as 2026-10-01, "2026-10-01 19:30" or 2026-10-01T19:30:00Z.',
  );
}
