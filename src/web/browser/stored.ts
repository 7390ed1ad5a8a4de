import { BehaviorSubject, skip, Subject } from 'rxjs';
import { storagePrefix } from './base-path.js';

type Area = 'localStorage' | 'sessionStorage';

const open = new Map<string, BehaviorSubject<unknown>>();

/** Gives the name of each value that changes, in this tab or another. */
export const storedChanges = new Subject<string>();
addEventListener('storage', ({ key }) => {
  // The value's own listener is to hear of it first.
  if (key?.startsWith(storagePrefix)) setTimeout(() => storedChanges.next(key.slice(storagePrefix.length)));
});

/**
 * A value that outlives a reload: in `localStorage` for the whole browser, in `sessionStorage` for one tab. Where the
 * browser refuses to store it, it lasts as long as the page.
 */
export function stored<Value>(area: Area, name: string, initial: Value): BehaviorSubject<Value> {
  const key = storagePrefix + name;
  let subject = open.get(key);
  if (!subject) {
    const created = new BehaviorSubject(read(area, key) ?? (initial as unknown));
    created.pipe(skip(1)).subscribe(value => {
      write(area, key, value);
      storedChanges.next(name);
    });
    addEventListener('storage', event => {
      if (event.key === key) created.next(read(area, key) ?? initial);
    });
    open.set(key, (subject = created));
  }
  return subject as BehaviorSubject<Value>;
}

/** The names that begin so, of the values kept for the whole browser. */
export function storedNames(start: string): string[] {
  const keys = new Set(open.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Storage is switched off.
  }
  return [...keys].filter(key => key.startsWith(storagePrefix + start)).map(key => key.slice(storagePrefix.length));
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
