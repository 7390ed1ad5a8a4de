/** A clock that stands wherever a test puts it, and never fires. */
export function handClock(start = '2026-01-08T19:00:00.000Z') {
  let ms = Date.parse(start);
  return {
    now: () => ms,
    setTimeout: () => undefined,
    clearTimeout: () => {},
    /** Moves it, backwards too, and gives the time that it then shows. */
    move: (by = 60_000) => new Date((ms += by)).toISOString(),
  };
}
