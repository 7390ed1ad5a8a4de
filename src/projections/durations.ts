/** Minutes and seconds, such as `4:05`. */
export function formatClock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** To the millisecond, by which races are ranked, such as `1:02.350`. */
export function formatRaceTime(ms: number): string {
  return `${formatClock(ms)}.${String(ms % 1000).padStart(3, '0')}`;
}
