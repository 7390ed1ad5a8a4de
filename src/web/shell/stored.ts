import { BehaviorSubject, skip } from 'rxjs';
import { storagePrefix } from './base-path.js';

type Area = 'localStorage' | 'sessionStorage';

const open = new Map<string, BehaviorSubject<unknown>>();

/**
 * A value that outlives a reload: in `localStorage` for the whole browser, in `sessionStorage` for one tab. Where the
 * browser refuses to store it, it lasts as long as the page.
 */
export function stored<Value>(area: Area, name: string, initial: Value): BehaviorSubject<Value> {
  const key = storagePrefix + name;
  let subject = open.get(key);
  if (!subject) {
    const created = new BehaviorSubject(read(area, key) ?? (initial as unknown));
    created.pipe(skip(1)).subscribe(value => write(area, key, value));
    addEventListener('storage', event => {
      if (event.key === key) created.next(read(area, key) ?? initial);
    });
    open.set(key, (subject = created));
  }
  return subject as BehaviorSubject<Value>;
}

function read(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

function write(area: Area, key: string, value: unknown): void {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or switched off.
  }
}
