import { isObject } from './json.js';

/**
 * How one JSON value differs from another. `[VALUE]` replaces it, and so does a value that is no array. Any other array
 * holds pairs: the position of an element or a field, counted from 0, and how that differs.
 */
export type Delta = unknown;

type Container = Readonly<Record<string, unknown>> | readonly unknown[];

/** Undefined if the two are equal. A field that is undefined does not count, as in JSON. */
export function deltaBetween(before: unknown, after: unknown): Delta {
  if (before === after) return undefined;
  if (!isObject(before) || !isObject(after) || !haveSameShape(before, after)) return replacement(after);
  const [olds, news] = [partsOf(before), partsOf(after)];
  const pairs: unknown[] = [];
  for (let position = 0; position < news.length; position++) {
    const delta = deltaBetween(olds[position], news[position]);
    if (delta !== undefined) pairs.push(position, delta);
  }
  if (pairs.length === 0) return undefined;
  // Where everything has changed, as with the cells of a stone that has moved, the positions only add to the length.
  return Array.isArray(after) && pairs.length === 2 * news.length && isSmall(after) ? replacement(after) : pairs;
}

/** The value after a delta. It shares what has not changed with the value before. */
export function applyDelta(before: unknown, delta: Delta): unknown {
  if (!Array.isArray(delta)) return delta;
  if (delta.length === 1) return delta[0];
  const parts = Object.values(before as Container);
  for (let index = 0; index < delta.length; index += 2) {
    const position = delta[index] as number;
    parts[position] = applyDelta(parts[position], delta[index + 1]);
  }
  if (Array.isArray(before)) return parts;
  return Object.fromEntries(Object.keys(before as Container).map((name, position) => [name, parts[position]]));
}

function replacement(value: unknown): Delta {
  return Array.isArray(value) ? [value] : value;
}

function isSmall(value: unknown): boolean {
  return Array.isArray(value) ? value.every(isSmall) : !isObject(value);
}

function partsOf(container: Container): readonly unknown[] {
  return Array.isArray(container) ? container : Object.values(container).filter(part => part !== undefined);
}

function haveSameShape(one: Container, other: Container): boolean {
  if (Array.isArray(one) || Array.isArray(other)) {
    return Array.isArray(one) && Array.isArray(other) && one.length === other.length;
  }
  const [names, otherNames] = [namesOf(one), namesOf(other)];
  return names.length === otherNames.length && names.every((name, position) => name === otherNames[position]);
}

function namesOf(object: object): string[] {
  return Object.keys(object).filter(name => (object as Record<string, unknown>)[name] !== undefined);
}
