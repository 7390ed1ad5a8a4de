/** What a map that is only read has to offer. */
export interface Lookup<Value> extends Iterable<readonly [string, Value]> {
  readonly size: number;
  get(key: string): Value | undefined;
  has(key: string): boolean;
  keys(): Iterable<string>;
  values(): Iterable<Value>;
}

const mostPatches = 500;

class PatchedMap<Value> implements Lookup<Value> {
  constructor(
    readonly base: Lookup<Value>,
    readonly patches: ReadonlyMap<string, Value> = new Map(),
  ) {}

  get size(): number {
    return this.base.size;
  }

  get(key: string): Value | undefined {
    return this.patches.get(key) ?? this.base.get(key);
  }

  has(key: string): boolean {
    return this.base.has(key);
  }

  keys(): Iterable<string> {
    return this.base.keys();
  }

  *values(): Iterable<Value> {
    for (const [, value] of this) yield value;
  }

  *[Symbol.iterator](): Iterator<readonly [string, Value]> {
    for (const [key, value] of this.base) yield [key, this.patches.get(key) ?? value];
  }
}

function partsOf<Value>(map: Lookup<Value>): PatchedMap<Value> {
  return map instanceof PatchedMap ? (map as PatchedMap<Value>) : new PatchedMap(map);
}

/** The map with other values for some of its keys. It shares the rest, so a ball does not copy a whole league. */
export function patched<Value>(map: Lookup<Value>, values: ReadonlyMap<string, Value>): Lookup<Value> {
  const { base, patches } = partsOf(map);
  const next = new PatchedMap(base, new Map([...patches, ...values]));
  return next.patches.size > mostPatches ? new Map(next) : next;
}

/** The keys under which two maps hold different objects, if one map's patches and the other's are enough to tell. */
export function differingKeys<Value>(one: Lookup<Value>, other: Lookup<Value>): string[] | undefined {
  const [first, second] = [partsOf(one), partsOf(other)];
  if (first.base !== second.base) return undefined;
  const keys = new Set([...first.patches.keys(), ...second.patches.keys()]);
  return [...keys].filter(key => one.get(key) !== other.get(key));
}
