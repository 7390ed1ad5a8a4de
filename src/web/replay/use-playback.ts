import { useEffect, useRef, useState } from 'preact/hooks';
import { animationFrames, pairwise } from 'rxjs';
import { parseTime } from '../../io/times.js';
import type { Recording } from './recording.js';

export const speeds = [0.25, 0.5, 1, 2, 4, 8, 16];

/** A hidden tab draws no frames, and should not come back far ahead. */
const longestFrameMs = 250;

export interface Playback {
  readonly revision: number;
  readonly playing: boolean;
  readonly speed: number;
  readonly seek: (revision: number) => void;
  readonly toggle: () => void;
  readonly setSpeed: (speed: number) => void;
}

export function usePlayback(recording: Recording, start: number): Playback {
  const within = (wanted: number): number => Math.max(0, Math.min(wanted, recording.last));
  const [revision, setRevision] = useState(within(start));
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const time = useRef(recording.timeAt(revision));

  useEffect(() => {
    if (!playing) return undefined;
    const subscription = animationFrames()
      .pipe(pairwise())
      .subscribe(([before, now]) => {
        time.current += Math.min(now.elapsed - before.elapsed, longestFrameMs) * speed;
        const reached = recording.revisionAt(time.current);
        setRevision(reached);
        if (reached === recording.last) setPlaying(false);
      });
    return () => subscription.unsubscribe();
  }, [playing, speed]);

  const moveTo = (wanted: number): void => {
    time.current = recording.timeAt(within(wanted));
    setRevision(within(wanted));
  };
  return {
    revision,
    playing,
    speed,
    setSpeed,
    seek: wanted => {
      setPlaying(false);
      moveTo(wanted);
    },
    toggle: () => {
      if (!playing && revision === recording.last) moveTo(0);
      setPlaying(!playing);
    },
  };
}

/** The revision that a link names, by its number or by a time, or else the end. */
export function startFrom(at: string | null, recording: Recording): number {
  if (at !== null && /^\d+$/.test(at)) return Number(at);
  const time = parseTime(at ?? '');
  return time === undefined ? recording.last : recording.revisionAsOf(time);
}
