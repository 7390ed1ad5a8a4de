import { useEffect } from 'preact/hooks';

/** Keeps the screen on. Browsers allow that only over HTTPS or on localhost, and not to a phone that is saving power. */
export function useAwake(isWanted = true): void {
  useEffect(() => {
    if (!isWanted || !('wakeLock' in navigator)) return undefined;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser lets go of the lock whenever the page is hidden.
    const ask = (): void => {
      if (!document.hidden) lock = navigator.wakeLock.request('screen').catch(() => undefined);
    };
    ask();
    document.addEventListener('visibilitychange', ask);
    return () => {
      document.removeEventListener('visibilitychange', ask);
      void lock?.then(held => held?.release());
    };
  }, [isWanted]);
}
